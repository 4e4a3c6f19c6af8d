/* What the files that make a table of advice have in common. */
#ifndef MODEL_ADVICE_ADVICE_ROWS_H
#define MODEL_ADVICE_ADVICE_ROWS_H

#include "model/advice/pricing.h"
#include "model/advice/users.h"
#include "model/graph/keepers.h"

enum basis {
    BASIS_NONE, /* it has no figure */
    BASIS_ESTIMATE,
    BASIS_TYPICAL, /* an estimate that is a share of the code, fitted to other programs */
    BASIS_AT_MOST,
    BASIS_MEASURED, /* the size of whole files */
};

struct advice_row {
    struct row row;
    enum basis basis;
    const char *change, *cost;
    const char *in_use;         /* of a setting: where what it takes away is used, if anywhere */
    struct bytes using_package; /* if that is in a package */
    struct phrase name;
    struct cause cause; /* HOW_SETTING for a setting */
    struct removal removal;
    int64_t download; /* what a bundle's download would lose, or NO_VALUE */
};

struct advice {
    struct table table;
    struct pricing pricing;
    struct keepers *keepers;   /* NULL if the graph gives none */
    struct user_finder finder; /* set if there are keepers */
    uint32_t setting_count;    /* that have a figure */
    int64_t settings_saving;   /* of all of them together */
    unsigned checked;          /* the earliest release that any of its rows was last checked on */
    int64_t least;             /* a smaller saving may be lost in the alignment of pages */
};

static inline struct advice_row *advice_row(const struct table *table, row_id id)
{
    return (struct advice_row *)table_row(table, id);
}

/* The program's own debug files are in no total, so they are in no joint price and no share. */
static inline bool is_outside_total(const struct advice_row *row)
{
    return row->cause.how == HOW_FILE && row->removal.effects & EFFECT_NO_SYMBOLS;
}

/* Whether the row is one of those whose joint saving the advice gives. */
bool advice_is_in_total(const struct table *advice, row_id id);

/* It takes the row's name and removal, and leaves the row out if its figure is too small. A
 * bundle's rows get their figures here, from their removals. */
void advice_add(struct advice *advice, struct advice_row row, int64_t saving);

/* Notes that a row rests on knowledge that was last checked on that release of .NET. */
static inline void advice_rests_on(struct advice *advice, unsigned checked)
{
    advice->checked = advice->checked && advice->checked < checked ? advice->checked : checked;
}

/* A change of code is more work than a setting is, so it must save more. */
static inline int64_t advice_least_for_code(const struct advice *advice)
{
    enum { LEAST_SHARE = 200 };
    return advice->pricing.comparison->totals[AFTER] / LEAST_SHARE + 1;
}

void setting_rows_add(struct advice *advice);

/* It needs the keepers. */
void feature_rows_add(struct advice *advice);

/* Calls, reflection, roots and resources. */
void code_rows_add(struct advice *advice);

/* These two are for bundles. */
void file_rows_add(struct advice *advice, struct own_code *own);
void trimming_rows_add(struct advice *advice, struct own_code *own);

#endif
