/* Writes a compiler's graph as DGML again, without what is never read: colours, and the labels of
 * combined nodes, which only repeat their sources'. */
#ifndef LOADERS_PACK_LEAN_GRAPH_H
#define LOADERS_PACK_LEAN_GRAPH_H

#include "model/build/graph.h"

/* It is compressed, as a .zst. */
void lean_graph_write(const struct graph *graph, struct text *out);

#endif
