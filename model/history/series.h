/* What is kept of a series of builds: a few figures for each, and for what grew in them. */
#ifndef MODEL_HISTORY_SERIES_H
#define MODEL_HISTORY_SERIES_H

#include "model/table/table.h"

struct series_step {
    const char *path; /* NULL for a commit that does not build, which is a gap from the start */
    const char *name;
    int64_t size;        /* NO_VALUE until it is known, and for a gap */
    const char *cause;   /* of its change, if it has been found */
    const char *problem; /* if set, the build is a gap */
    bool has_subject;
};

typedef VECTOR(struct series_step) step_list;

/* How one top row of the tree, such as an assembly, or one type in it changed over all steps. */
struct growth {
    const char *name, *unique_name;
    uint32_t parent; /* UINT32_MAX for a top row */
    int64_t change, largest;
    uint32_t times_grown, largest_step;
};

/* A zeroed one is empty. */
struct series {
    step_list steps;
    const char *subject; /* the name that is followed; NULL for the total */
    const char *measure; /* its name, such as "file" or "mstat" */
    VECTOR(struct growth) growths;
    struct map growth_index;
    struct arena arena;
};

static inline struct bytes series_short_name(struct bytes build)
{
    bytes_strip_suffix(&build, ".tar.zst");
    return build;
}

/* The step that `step` is compared with: the nearest earlier one that is no gap, or UINT32_MAX. */
uint32_t series_baseline(const struct series *series, uint32_t step);

/* NO_VALUE for the first build, and where either size is unknown. */
int64_t series_change(const struct series *series, uint32_t step);

/* The problem of the first build that is a gap, or NULL. */
const char *series_first_gap(const struct series *series);

/* The first build that has the subject, or UINT32_MAX. */
uint32_t series_arrival(const struct series *series);

/* Adds what changed in a step, given its tree. */
void series_add_growth(struct series *series, uint32_t step, struct table *tree);

/* Writes a name that finds the row in any build. */
void series_write_unique_name(struct table *table, row_id row, struct text *text);

/* Writes a title such as "file size of each build". */
void series_write_title(const struct series *series, struct text *text);

/* Grew by 1.20 MiB over 50 builds; the largest rise is 17: Sku.IsValid calls Regex.IsMatch */
void series_write_lead(const struct series *series, struct phrase *phrase);

/* Leaves only the builds' paths and names. */
void series_forget(struct series *series);
void series_free(struct series *series);

#endif
