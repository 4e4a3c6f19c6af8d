/* Tells which graph nodes only one build has, as quietly as items are paired. */
#ifndef MODEL_COMPARE_NODE_MATCH_H
#define MODEL_COMPARE_NODE_MATCH_H

#include "model/compare/comparison.h"

/* Fills `unshared` for each build with a graph, once the items are paired. Where the other build
 * has no graph, only a node whose item is in both is known to be shared. */
void match_nodes(struct comparison *comparison);

static inline bool node_is_unshared(const struct comparison *comparison, enum side side,
                                    node_id node)
{
    return comparison->unshared[side] && comparison->unshared[side][node];
}

#endif
