/* A graph as a pack keeps it: a third of the size of its DGML, with labels that are used where they
 * lie. After the heading come
 *
 *   the counts of reasons and of nodes;
 *   each reason, after its size;
 *   each node's label, after its size as 32 bits, little-endian; a combined node's is empty;
 *   for each node, the count of its sources, and then each source's distance from the one before,
 * the first's from the node itself, as twice that or, going down, one less; the reason of each of
 * those edges.
 *
 * Other numbers are compressed as in ECMA-335. */
#ifndef LOADERS_GRAPH_LEAN_GRAPH_H
#define LOADERS_GRAPH_LEAN_GRAPH_H

#include "loaders/bytes/file.h"
#include "model/build/graph.h"

#define LEAN_GRAPH_HEADING "whybig graph 1\n"

/* Writes the nodes that came from a compiler's file, with their edges, compressed with zstd. */
void lean_graph_write(const struct graph *graph, struct text *out);

/* The graph is linked. Messages name the file. */
struct graph *lean_graph_read(const struct file *file, struct error *error);

#endif
