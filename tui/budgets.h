/* Checks the user's budgets, and says in words how each fared. */
#ifndef TUI_BUDGETS_H
#define TUI_BUDGETS_H

#include "tui/study.h"

struct judgement {
    const char *budget;
    const char *outcome;  /* within, or over by how much and why */
    const char *sentence; /* the two together */
    int64_t sizes[SIDES];
    bool is_over;
};

struct budgets {
    struct judgement *at;
    uint32_t count;
    struct arena arena;
};

/* Fails if one cannot be judged, as when its NAME is in neither build. */
bool budgets_check(struct budgets *budgets, struct study *study, const struct options *options,
                   struct error *error);

/* The budgets must outlive the table. */
struct table *budgets_table(const struct budgets *budgets, const struct comparison *comparison);

#endif
