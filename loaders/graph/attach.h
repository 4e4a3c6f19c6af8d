/* Binds a graph to a build: which node each item is. */
#ifndef LOADERS_GRAPH_ATTACH_H
#define LOADERS_GRAPH_ATTACH_H

#include "loaders/loader.h"

/* A graph alone, as a build with no sizes. */
extern const struct loader graph_loader;

/* Reads the graph and binds it, unless it is damaged or from another build. */
bool graph_attach(struct build *build, const struct file *file, bool with_targets,
                  struct progress *progress, struct error *error);

/* Gives each of Mono's compiled methods the node of its IL method, if the build has a graph. */
void graph_attach_symbols(struct build *build);

#endif
