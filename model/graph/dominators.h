/* What each of many groups of nodes and edges alone keeps, from one pass over a graph.
 *
 * A group dominates a node if no root reaches the node once the group is gone. A node is dominated
 * by its own groups and by those that dominate all its sources; a combined node, by those that
 * dominate either. So dominators need not form a tree, and each node has a set of them. */
#ifndef MODEL_GRAPH_DOMINATORS_H
#define MODEL_GRAPH_DOMINATORS_H

#include "model/base/progress.h"
#include "model/build/graph.h"
#include "model/graph/number_sets.h"

__extension__ INDEX_TYPE(group_id, NO_GROUP);

struct membership {
    group_id group;
    uint32_t next; /* of the same node, or UINT32_MAX */
};

/* The groups to ask about. */
struct groups {
    const struct graph *graph;
    VECTOR(group_id) outers;     /* by group: one that has all its members too, or NO_GROUP */
    uint32_t *first_memberships; /* by node */
    VECTOR(struct membership) memberships;
    bool *is_pinned; /* by node: it is taken for a root, so only its own groups dominate it */
    struct map edges;
};

struct groups groups_new(const struct graph *graph);
void groups_free(struct groups *groups);
group_id groups_add(struct groups *groups, group_id outer);
void groups_add_node(struct groups *groups, group_id group, node_id node);

/* The source must be pinned. An edge stays in its first group, and parallel edges are one. */
void groups_add_edge(struct groups *groups, group_id group, node_id source, node_id target);

/* Sets hold the groups' ranks, from 1 in the order in which a search from the roots meets them. So
 * those of pinned nodes, roots and edges come first, and a group comes after all that dominate it.
 */
struct dominators {
    struct number_sets sets;
    set_id *of_node;         /* NO_SET where no root reaches */
    VECTOR(group_id) ranked; /* by rank; the first is NO_GROUP */
    set_id *of_group;        /* the group's rank and its outer ones; NO_SET if it was not met */
};

/* The graph needs its targets. It fails with no message if cancelled. Free them either way. */
bool dominators_find(struct dominators *dominators, const struct groups *groups,
                     struct progress *progress, struct error *error);
void dominators_free(struct dominators *dominators);

/* By group, the sum of `weights` over the nodes that it dominates. The caller frees it. */
double *dominators_weigh(const struct dominators *dominators, const struct groups *groups,
                         const double *weights);

/* 0 if the group was not met. */
static inline uint32_t dominators_rank(const struct dominators *dominators, group_id group)
{
    set_id set = dominators->of_group[group];
    return set == NO_SET ? 0 : sets_cell(&dominators->sets, set)->highest;
}

#endif
