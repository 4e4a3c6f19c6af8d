/* What the two halves of the table of what keeps a build have in common. */
#ifndef MODEL_CAUSES_KEPT_ROWS_H
#define MODEL_CAUSES_KEPT_ROWS_H

#include "model/causes/headings.h"
#include "model/graph/keepers.h"

/* Members are items, and the nodes that they hang from: a node's number is its own, and an item's
 * follows the last of those. */
#define NO_MEMBER UINT32_MAX

struct kept_row {
    struct row row;
    enum how how;     /* as in struct how_row */
    group_id keeper;  /* that it stands for, if any */
    bool holds_steps; /* its children are made from its members */
    item_id item;     /* that names it, if it has no node */
    VECTOR(uint32_t) members;
};

struct kept {
    struct table table;
    struct keepers *keepers;
    int64_t *sizes; /* by item: 0 if it is filtered out */
    row_id *homes;  /* by item: the row that has it, above any steps */
    row_id *of_set; /* by set of keepers: the row for the nodes that they dominate */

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

/* The node that an item's bytes go with, or NO_NODE. */
node_id kept_item_node(const struct kept *kept, item_id id);

/* Adds the children of a row that holds steps. */
void kept_steps_fill(struct table *table, row_id row);

#endif
