/* Where Apple's tools put the symbols of a Mach-O file. */
#ifndef LOADERS_IMAGES_DSYM_H
#define LOADERS_IMAGES_DSYM_H

#include "loaders/input/load.h"

/* The places to look, nearest first, up to a NULL. */
const char *const *dsym_paths(const struct load *load, struct arena *arena);

/* Apple's SDK keeps the linker's output, which is never stripped, in a folder beside the mstat's.
 */
const char *dsym_linker_output(struct bytes mstat_path, struct bytes program, struct arena *arena);

#endif
