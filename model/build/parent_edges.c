#include "model/build/parent_edges.h"

static uint32_t index_of_source(const struct graph *graph, node_id node, node_id source)
{
    struct edges sources = graph_sources(graph, node);
    uint32_t index = 0;
    while (sources.at[index].node != source)
        index++;
    return index;
}

uint32_t *parent_edges_find(const struct graph *graph, const bool *removed)
{
    enum { AHEAD = 8 };
    uint32_t *parent_edges = memory_none(graph->node_count, sizeof *parent_edges);
    /* How many more edges must arrive before a node is reached; 0 if it is, or never will be. */
    uint8_t *missing = memory_resize(NULL, graph->node_count, sizeof *missing);
    node_id *queue = memory_resize(NULL, graph->node_count, sizeof *queue);
    uint32_t queued = 0;
    for (node_id node = 0; node < graph->node_count; node++) {
        bool gone = removed && removed[node];
        bool root = graph->shapes[node] == SHAPE_ROOT;
        missing[node] = gone || root ? 0 : graph_is_combined(graph, node) ? 2 : 1;
        if (root && !gone)
            queue[queued++] = node;
    }
    /* An edge that says only that no use is seen is followed when no other is left. */
    bool has_weak = graph->verbs && graph_can(graph, GRAPH_HAS_METADATA);
    for (uint32_t next = 0, weak = has_weak ? 0 : UINT32_MAX; next < queued || weak < queued;) {
        bool follows_weak = next == queued;
        node_id source = queue[follows_weak ? weak++ : next++];
        /* Nodes lie anywhere in memory, so this asks for what the next few will need. */
        if (next + 2 * AHEAD < queued) {
            __builtin_prefetch(&graph->targets.starts[queue[next + 2 * AHEAD]]);
            __builtin_prefetch(graph_targets(graph, queue[next + AHEAD]).at);
        }
        struct edges targets = graph_targets(graph, source);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if ((has_weak && graph->verbs[targets.at[i].reason] == VERB_HOLDS) == follows_weak &&
                missing[target] && --missing[target] == 0) {
                parent_edges[target] = source;
                queue[queued++] = target;
            }
        }
    }
    for (node_id node = 0; node < graph->node_count; node++)
        if (parent_edges[node] != NO_EDGE)
            parent_edges[node] = graph_is_combined(graph, node)
                                     ? 0
                                     : index_of_source(graph, node, (node_id)parent_edges[node]);
    free(queue);
    free(missing);
    return parent_edges;
}
