/* Reads a graph from DGML, as the compiler and the trimmer write it, from the trimmer's XML, or
 * from a pack. */
#ifndef LOADERS_GRAPH_GRAPH_FILE_H
#define LOADERS_GRAPH_GRAPH_FILE_H

#include "loaders/bytes/file.h"
#include "model/base/progress.h"
#include "model/build/graph.h"

bool graph_file_recognises(struct bytes head);

/* The graph has its producer, but is not finished. Messages name the file. */
struct graph *graph_file_read(const struct file *file, struct progress *progress,
                              struct error *error);

/* For the readers of the two kinds of XML. */
struct graph *dgml_read(const struct file *file, struct progress *progress, struct error *error);
struct graph *edge_list_read(const struct file *file, struct progress *progress,
                             struct error *error);
bool graph_file_is_cut_short(const struct file *file, struct error *error);

/* Marks a trimmer's roots, before the graph is linked. */
void graph_file_mark_roots(struct graph *graph, const struct links *lists, size_t count);

#endif
