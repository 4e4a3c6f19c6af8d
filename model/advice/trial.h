/* Rows of advice that are tried for real: their settings, what they were estimated to save, and
 * what a publish with them does save. */
#ifndef MODEL_ADVICE_TRIAL_H
#define MODEL_ADVICE_TRIAL_H

#include "model/table/table.h"

/* A zeroed one has no rows. It does not need the advice that it was made from. */
struct trial {
    struct text name;
    struct text settings; /* as a project file has them, one a line */
    struct text costs;    /* one a line */
    int64_t estimate;     /* NO_VALUE if a row has no figure */
    int64_t sizes[SIDES]; /* without the settings and with them; whoever publishes fills these */
};

/* Fails for a row that is not one property. With no rows, it takes all such that are in the
 * advice's total; there may be none. */
bool trial_plan(struct trial *trial, struct table *advice, const row_id *rows, uint32_t count,
                struct error *error);
void trial_free(struct trial *trial);

/* One row, with the two figures. The trial must outlive it. */
struct table *trial_table(const struct trial *trial, const struct comparison *comparison);

#endif
