/* Counts the labels and reasons that an answer rests on and that the graph's producer does not
 * know, as when a later .NET rewords them. */
#ifndef MODEL_GRAPH_UNKNOWNS_H
#define MODEL_GRAPH_UNKNOWNS_H

#include "model/build/graph.h"
#include "model/table/table.h"

/* A zeroed one has seen none. */
struct unknowns {
    uint32_t label_count, reason_count;
    node_id first_node;
    uint32_t first_reason;
};

void unknowns_see_node(struct unknowns *unknowns, const struct graph *graph, node_id node);

/* Only an edge that leaves a method has a reason from a fixed list. */
void unknowns_see_reason(struct unknowns *unknowns, const struct graph *graph, node_id source,
                         uint32_t reason);

/* Warns in the table, if there were any. */
void unknowns_tell(const struct unknowns *unknowns, const struct graph *graph, struct table *table);

#endif
