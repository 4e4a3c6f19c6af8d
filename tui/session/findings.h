/* What is worth working out once for a pair of builds, to show beside any answer. */
#ifndef TUI_SESSION_FINDINGS_H
#define TUI_SESSION_FINDINGS_H

#include "tui/session/budgets.h"

/* A zeroed one is empty. */
struct findings {
    bool are_made;
    struct phrase cause; /* the sentence about the change and its largest cause */
    struct text source;  /* that cause's path:line */
    struct budgets budgets;
    struct workings workings; /* for the details pane's questions */
};

void findings_make(struct findings *findings, struct session *session, const struct query *query,
                   budget_list budgets, struct progress *progress);
void findings_free(struct findings *findings);

#endif
