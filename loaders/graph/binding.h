/* Matches a build's symbols to a graph's labels. Nothing else ties the two together, so this is
 * also where a graph from another build shows itself. */
#ifndef LOADERS_GRAPH_BINDING_H
#define LOADERS_GRAPH_BINDING_H

#include "model/build/graph.h"

/* Sets the build's `item_nodes` and `node_items`, or fails and leaves it as it was. */
bool binding_make(struct build *build, const struct graph *graph, struct error *error);

#endif
