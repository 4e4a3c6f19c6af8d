/* A compiler's graph stops at P/Invokes. These nodes carry it on through the executable's C and C++
 * symbols, one for each, after a root for what is always linked. */
#ifndef LOADERS_GRAPH_NATIVE_NODES_H
#define LOADERS_GRAPH_NATIVE_NODES_H

#include "model/build/graph.h"

/* The build's other items must be bound to the graph. */
void native_nodes_add(const struct build *build, struct graph *graph);

/* Binds them to their items, if the graph has them. */
void native_nodes_bind(struct build *build, const struct graph *graph);

#endif
