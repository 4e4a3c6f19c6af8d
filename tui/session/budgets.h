/* Checks the user's budgets, and says in words how each fared. */
#ifndef TUI_SESSION_BUDGETS_H
#define TUI_SESSION_BUDGETS_H

#include "model/questions/budget.h"
#include "tui/session/session.h"

struct judgement {
    const struct budget *budget;
    struct ask ask;       /* for what it limits */
    const char *outcome;  /* within, or over by how much and why */
    const char *sentence; /* the two together */
    struct verdict verdict;
};

struct budgets {
    struct judgement *at;
    uint32_t count;
    struct ask causes;   /* to explain those that are over */
    const char *problem; /* why they could not be judged; there are then no judgements */
    struct arena arena;
};

typedef VECTOR(struct ask *) ask_list;

/* Adds to `asks` what must be prepared before the budgets are judged. The query says whose code is
 * the program's own, and which headings a budget can name. */
void budgets_start(struct budgets *budgets, budget_list all, const struct query *query,
                   const struct session *session, ask_list *asks);

/* Fails if one cannot be judged. */
bool budgets_judge(struct budgets *budgets, const struct session *session, struct error *error);

/* Starts, prepares and judges them, for a caller that has nothing else to prepare. A failure
 * becomes their `problem`. */
void budgets_check(struct budgets *budgets, budget_list all, const struct query *query,
                   struct session *session, struct progress *progress);
void budgets_fail(struct budgets *budgets, const char *problem);

/* The sentence of the first budget that is over, or their problem, or NULL if all is well. */
const char *budgets_fault(const struct budgets *budgets);

/* The budgets must outlive the table. */
struct table *budgets_table(const struct budgets *budgets, const struct comparison *comparison);
void budgets_free(struct budgets *budgets);

#endif
