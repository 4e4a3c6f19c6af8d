/* Binds a graph to a build: which node each item is. */
#ifndef LOADERS_GRAPH_ATTACH_H
#define LOADERS_GRAPH_ATTACH_H

#include "loaders/bytes/file.h"
#include "model/base/progress.h"
#include "model/build/build.h"

/* Reads the graph and binds it, unless it is damaged or from another build. */
bool graph_attach(struct build *build, const struct file *file, struct progress *progress,
                  struct error *error);

/* The same for a graph that is read from the build's assemblies, if it has any. */
void graph_attach_from_il(struct build *build, struct progress *progress);

/* Gives a build that has a trimmer's log its `from_il`, if its IL gives a graph. */
void graph_attach_beside_log(struct build *build, struct progress *progress);

/* Gives the native code of each method, and its data, the node of its IL. */
void graph_bind_compiled_methods(struct build *build);

#endif
