/* Keeps an output from destroying an input. */
#ifndef LOADERS_OPEN_OVERWRITE_H
#define LOADERS_OPEN_OVERWRITE_H

#include "model/base/error.h"

/* Fails if `path` is a file that this run has read or may yet read, or is a binary. */
bool overwrite_check(const char *path, struct error *error);

#endif
