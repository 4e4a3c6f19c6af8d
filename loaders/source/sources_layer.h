/* Finds the program's own assemblies and their PDBs. */
#ifndef LOADERS_SOURCE_SOURCES_LAYER_H
#define LOADERS_SOURCE_SOURCES_LAYER_H

#include "model/build/build.h"

/* What cannot be used is left out, and is the reader's `problem`. */
void sources_add(struct build *build);

#endif
