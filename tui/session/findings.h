/* What is worth working out once for a pair of builds, to show beside any answer. */
#ifndef TUI_SESSION_FINDINGS_H
#define TUI_SESSION_FINDINGS_H

#include "model/graph/savings.h"
#include "model/questions/budget.h"
#include "tui/session/session.h"

/* A zeroed one is empty. */
struct findings {
    bool is_over_budget;
    bool are_made;
    struct text cause;   /* the largest */
    struct text source;  /* its line */
    struct text budgets; /* the first that is over, or that all are met */
    struct savings *savings;
    const struct comparison *savings_of; /* set even if that build gives no savings */
};

struct findings_request {
    const struct query *query;
    const struct budget *budgets;
    uint32_t budget_count;
};

void findings_make(struct findings *findings, struct session *session,
                   const struct findings_request *request, struct progress *progress);

/* The build's savings, made if need be; NULL if it gives none, or not yet. */
struct savings *findings_savings(struct findings *findings, const struct comparison *comparison);
void findings_free(struct findings *findings);

#endif
