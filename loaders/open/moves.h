/* Finds the files that two bundles have under one name in different folders. */
#ifndef LOADERS_OPEN_MOVES_H
#define LOADERS_OPEN_MOVES_H

#include "loaders/containers/target.h"

/* Sets the baseline's `moved_to`, if any of its files moved. */
void moves_find(struct target *before, const struct target *after, struct arena *arena);

#endif
