/* ReadyToRun code, by the methods that it was compiled from. An instantiation's code is its generic
 * method's. */
#ifndef LOADERS_PRECOMPILED_READY_TO_RUN_H
#define LOADERS_PRECOMPILED_READY_TO_RUN_H

#include "loaders/input/load.h"
#include "loaders/precompiled/pieces.h"

/* For an assembly whose items begin at `first`: splits its precompiled code. If its tables do not
 * parse, that stays whole and the build has a note. */
void ready_to_run_split(const struct load *load, item_id first);

/* The same pieces of a composite image, which has the code of the assemblies beside it; none if the
 * file is no such image. It fails only for --assemblies. */
bool composite_read(const struct load *load, pieces *found, struct error *error);

#endif
