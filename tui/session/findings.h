/* What is worth working out once for a pair of builds, to show beside any answer. */
#ifndef TUI_SESSION_FINDINGS_H
#define TUI_SESSION_FINDINGS_H

#include "tui/session/budgets.h"

/* A zeroed one is empty. */
struct findings {
    bool are_made;
    struct text cause;  /* the sentence about the change and its largest cause */
    struct text source; /* that cause's path:line */
    struct budgets budgets;
    struct workings workings; /* for the details pane's questions */
};

struct findings_request {
    const struct query *query;
    const struct budget *budgets;
    uint32_t budget_count;
};

void findings_make(struct findings *findings, struct session *session,
                   const struct findings_request *request, struct progress *progress);
void findings_free(struct findings *findings);

#endif
