/* What the two halves of the table of what keeps a build have in common. */
#ifndef MODEL_CAUSES_KEPT_ROWS_H
#define MODEL_CAUSES_KEPT_ROWS_H

#include "model/causes/cause_rows.h"
#include "model/graph/keepers.h"

/* Members are items, and the nodes that they hang from: a node's number is its own, and an item's
 * follows the last of those. */
#define NO_MEMBER UINT32_MAX

/* The first group is all of the own code, which is no row. */
#define NO_KEEPER ((group_id)0)

struct kept_row {
    struct cause_row base;
    group_id keeper;  /* that it stands for; NO_KEEPER if none */
    bool holds_steps; /* its children are made from its members */
    VECTOR(uint32_t) members;
};

struct kept {
    struct cause_table rows;
    struct keepers *keepers;
    int64_t *sizes;       /* by item: 0 if it is filtered out */
    row_id *homes;        /* by item: the row that has it, above any steps */
    row_id *of_set;       /* by set of keepers: the row for the nodes that they dominate */
    row_id *of_node;      /* the row that has its items */
    struct map libraries; /* from what names a library to its row of shared code */

    /* The dominator tree, which is made when a step is first wanted. Its arrays are by member. */
    bool has_tried_tree;
    uint32_t *first_children, *next_siblings;
    int64_t *subtree_sizes;
    uint32_t *subtree_items;
};

static inline struct kept_row *kept_row(const struct table *table, row_id id)
{
    return (struct kept_row *)table_row(table, id);
}

static inline bool kept_row_is_step(const struct kept_row *row)
{
    return row->keeper == NO_KEEPER && !row->base.row.label;
}

/* The node that an item's bytes go with, or NO_NODE. */
node_id kept_item_node(const struct kept *kept, item_id id);

/* Adds the children of a row that holds steps. */
void kept_steps_fill(struct table *table, row_id row);

#endif
