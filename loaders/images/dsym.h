/* Where Apple's tools put the symbols of a Mach-O file. */
#ifndef LOADERS_IMAGES_DSYM_H
#define LOADERS_IMAGES_DSYM_H

#include "loaders/bytes/file.h"

/* The places to look, nearest first, up to a NULL. */
const char *const *dsym_paths(const struct file *binary, struct arena *arena);

#endif
