/* What the files that turn one side's trace into rows have in common. */
#ifndef MODEL_CAUSES_PLACING_H
#define MODEL_CAUSES_PLACING_H

#include "model/base/sort.h"
#include "model/causes/change_sorting.h"

struct placing {
    struct change_sorting *sorting;
    struct cause_site site;
    struct trace trace;
    row_id *cause_rows; /* by cause */
    const char **names; /* by cause, once it has shared something */
    row_id *rows;       /* by trace node: where its bytes go */
    uint64_t *keys;     /* by trace node: the written key of a step */
    uint32_t searches;  /* for annotated methods, each of which reads the whole graph */
};

/* edit_rows.c: fills in `cause_rows`. */
void edit_rows_add(struct placing *placing);

/* For one of the nodes of a use of reflection. */
struct cause edit_rows_reflection(const struct placing *placing, const struct trace_node *kept);

#endif
