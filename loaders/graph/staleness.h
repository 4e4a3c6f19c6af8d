/* Nothing ties a graph to its build, so this looks for what a compiler cannot have written for
 * both. */
#ifndef LOADERS_GRAPH_STALENESS_H
#define LOADERS_GRAPH_STALENESS_H

#include "model/build/graph.h"

/* The arrays are those that the build would have if it were bound to the graph. */
bool graph_fits(const struct build *build, const struct graph *graph, const node_id *item_nodes,
                const item_id *node_items, struct error *error);

#endif
