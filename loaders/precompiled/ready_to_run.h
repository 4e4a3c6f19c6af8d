/* ReadyToRun code, by the methods that it was compiled from. An instantiation's code is its generic
 * method's. */
#ifndef LOADERS_PRECOMPILED_READY_TO_RUN_H
#define LOADERS_PRECOMPILED_READY_TO_RUN_H

#include "loaders/dotnet/module.h"
#include "loaders/input/load.h"
#include "loaders/precompiled/pieces.h"

/* For an assembly whose items begin at `first`: splits its precompiled code. If its tables do not
 * parse, that stays whole and the build has a note. Both fail only for --assemblies. */
bool ready_to_run_split(const struct load *load, const struct module *own, item_id first,
                        struct error *error);

/* The same pieces of a composite image that is no assembly, and has the code of those beside it;
 * none if the file is no such image. */
bool composite_read(const struct load *load, pieces *found, struct error *error);

#endif
