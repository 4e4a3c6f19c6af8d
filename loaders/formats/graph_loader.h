/* A dependency graph alone, as a build whose methods have no sizes. */
#ifndef LOADERS_FORMATS_GRAPH_LOADER_H
#define LOADERS_FORMATS_GRAPH_LOADER_H

#include "loaders/formats/loader.h"

extern const struct loader graph_loader;

#endif
