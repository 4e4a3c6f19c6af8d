/* Methods that the graph has and the mstat does not. They are often the answer to "why", so they
 * become items of no size, named from their labels. */
#ifndef LOADERS_GRAPH_INLINED_H
#define LOADERS_GRAPH_INLINED_H

#include "model/base/progress.h"
#include "model/build/build.h"

/* Adds those whose labels contain `stem`, if they are not there yet. */
void inlined_add(struct build *build, struct bytes stem, struct progress *progress);

#endif
