/* What the files that sort a change into causes have in common.
 *
 * Upgrades and settings take what they need first, then edits, then moved methods. A setting has
 * the code that it is known to switch, and a switch of the program's own has the type that it is
 * named for. The rest goes to the runtime's version and the settings that can change any code,
 * or with none of those to every changed setting. What only unchanged code needs is one
 * remainder, but a library's method is a top row if the library's version is unknown. */
#ifndef MODEL_CAUSES_CHANGE_SORTING_H
#define MODEL_CAUSES_CHANGE_SORTING_H

#include "model/causes/cause_rows.h"
#include "model/causes/trace.h"

struct frontier_node {
    row_id cause;
    node_id node;
};

struct causes {
    struct cause_table rows;
    VECTOR(struct frontier_node) frontier; /* see struct removal */
    struct edits edits;
};

/* A pair that a side's graph can trace: one that only that side has, or an edit's own code. */
struct traceable {
    struct pair pair;
    bool is_filtered; /* it counts only if its cause is `named` */
};

struct change_sorting {
    struct table *table;
    struct trace_evidence evidence;
    struct pattern
        *named; /* a cause whose name matches keeps what the filter leaves out; optional */
    VECTOR(struct traceable) traceable[SIDES];
    struct text name;
};

/* Lists a pair by its own name. */
void causes_add_item(struct table *table, row_id parent, struct pair pair);

/* What some code is, for finding the input that changed it. Each part may be empty. */
struct changed_code {
    struct bytes assembly; /* or native library */
    struct bytes name;     /* of its type, with the namespace */
    bool has_same_code;    /* only its entries in tables have changed */
};

/* The row of the upgrade or setting that it belongs to, or ROOT_ROW if none does. */
row_id input_rows_find(struct change_sorting *sorting, struct changed_code code);

/* For a type of the program's own: the row of a switch that is named for it, or ROOT_ROW. */
row_id input_rows_find_own(struct change_sorting *sorting, struct bytes type);

/* What one of several settings changes depends on which of the others are taken to have changed
 * first, so their rows say that they are estimates. The rows must have their sums. */
void input_rows_mark_shares(struct table *table);

/* Adds the rows for the side's traceable pairs. */
void traced_rows_add(struct change_sorting *sorting, enum side side);

/* top_rows.c: call it before the rows are added up. `smaller` is an early heading for small causes,
 * if there are many. */
void top_rows_choose(struct table *table, row_id smaller);

/* Names the rows of roots by the inputs, or else by what they keep. The rows must have their sums.
 */
void traced_rows_name_roots(struct table *table);

#endif
