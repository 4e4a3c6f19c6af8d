/* A node's parent edge is one edge that is enough to keep it: the last step of a shortest way from
 * a root. Following them always ends at a root. A combined node is reached when both its sources
 * are. */
#ifndef MODEL_BUILD_PARENT_EDGES_H
#define MODEL_BUILD_PARENT_EDGES_H

#include "model/build/graph.h"

/* Each node's edge, as an index among its sources; NO_EDGE for roots and for what no root reaches
 * once the `removed` nodes (optional) are gone. The graph needs its targets. The caller frees it.
 */
uint32_t *parent_edges_find(const struct graph *graph, const bool *removed);

/* The parent edge of `node`, or NULL. `parent_edges` may be the graph's own, even if that is NULL.
 */
static inline const struct edge *parent_edge(const struct graph *graph,
                                             const uint32_t *parent_edges, node_id node)
{
    struct edges sources = graph_sources(graph, node);
    uint32_t index = parent_edges ? parent_edges[node] : 0;
    return index < sources.count ? &sources.at[index] : NULL;
}

static inline bool parent_edges_reach(const struct graph *graph, const uint32_t *parent_edges,
                                      node_id node)
{
    return graph->shapes[node] == SHAPE_ROOT || parent_edge(graph, parent_edges, node);
}

#endif
