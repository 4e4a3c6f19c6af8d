/* Binds a graph to a build: which node each item is. */
#ifndef LOADERS_GRAPH_ATTACH_H
#define LOADERS_GRAPH_ATTACH_H

#include "loaders/bytes/file.h"
#include "model/base/progress.h"
#include "model/build/build.h"

/* Reads the graph and binds it, unless it is damaged or from another build. */
bool graph_attach(struct build *build, const struct file *file, struct progress *progress,
                  struct error *error);

#endif
