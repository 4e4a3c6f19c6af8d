/* For each node, one edge that is enough to keep it: the last step of a shortest way from a root.
 * Following them always ends at a root. A combined node is reached when both its sources are. */
#ifndef MODEL_GRAPH_SUPPORT_H
#define MODEL_GRAPH_SUPPORT_H

#include "model/graph/graph.h"

/* Each node's edge, as an index among its sources; NO_EDGE for roots and for what no root reaches
 * once the `removed` nodes (optional) are gone. The graph needs its targets. The caller frees it.
 */
uint32_t *support_find(const struct graph *graph, const bool *removed);

/* The edge that supports `node`, or NULL. `support` may be the graph's own, even if that is NULL.
 */
static inline const struct edge *support_edge(const struct graph *graph, const uint32_t *support,
                                              node_id node)
{
    struct edges sources = graph_sources(graph, node);
    uint32_t index = support ? support[node] : 0;
    return index < sources.count ? &sources.at[index] : NULL;
}

static inline bool support_reaches(const struct graph *graph, const uint32_t *support, node_id node)
{
    return graph->shapes[node] == SHAPE_ROOT || support_edge(graph, support, node);
}

#endif
