/* Something that the user pointed at, by name or by row. A zeroed selection is empty. */
#ifndef MODEL_COMPARE_SELECTION_H
#define MODEL_COMPARE_SELECTION_H

#include "model/compare/comparison.h"

struct selection {
    struct text name;

    VECTOR(item_id) items[SIDES];
    VECTOR(node_id) nodes[SIDES]; /* graph nodes chosen as such */
    struct map anchors[SIDES];    /* the entities that the name matched */
    enum kind kind;
    bool several;    /* they are overloads, or parts of a namespace */
    bool is_pattern; /* it is all that a pattern matches */
    bool is_heading; /* it is named after a heading of the tree */
};

static inline bool anchors_have(const struct map *anchors, entity_id entity)
{
    return map_get(anchors, hash_join(0, entity)) != MAP_NONE;
}

static inline void selection_add_anchor(struct selection *selection, enum side side,
                                        entity_id entity)
{
    map_add(&selection->anchors[side], hash_join(0, entity), entity);
}

static inline bool selection_has_side(const struct selection *selection, enum side side)
{
    return selection->items[side].count || selection->nodes[side].count;
}

void selection_add_pair(struct selection *selection, struct pair pair);

/* Adds an item of the newer build, and its copy in a universal executable's other slice. */
void selection_add_in_all_slices(struct selection *selection, const struct build *build,
                                 item_id item);

/* Adds a node, with the item that it is. */
void selection_add_node(struct selection *selection, const struct build *build, enum side side,
                        node_id node);

/* Makes the side's items those that the accounting counts at or below its anchors. */
void selection_fill_below_anchors(const struct build *build, enum accounting accounting,
                                  enum side side, struct selection *selection);

/* Adds what `other` has, and its name. */
void selection_merge(struct selection *selection, const struct selection *other);

/* Which pairs have a selected item. The caller frees it. */
bool *selection_pairs(const struct selection *selection, const struct comparison *comparison);

void selection_free(struct selection *selection);

#endif
