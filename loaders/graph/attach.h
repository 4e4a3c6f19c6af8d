/* Binds a graph to a build: which node each item is. */
#ifndef LOADERS_GRAPH_ATTACH_H
#define LOADERS_GRAPH_ATTACH_H

#include "loaders/graph/graph_file.h"
#include "model/base/progress.h"
#include "model/build/build.h"

/* Takes what graph_file_read has given, even NULL, and binds it unless it is from another build. */
bool graph_attach(struct build *build, struct graph *graph, struct error *error);

/* The same for a graph that is read from the build's assemblies, if it has any. */
void graph_attach_from_il(struct build *build, struct progress *progress);

/* Gives a build that has a trimmer's log its `from_il`, if its IL gives a graph. */
void graph_attach_beside_log(struct build *build, struct progress *progress);

/* Gives the native code of each method, and its data, the node of its IL. */
void graph_bind_compiled_methods(struct build *build);

#endif
