/* Keeps an output from destroying an input. */
#ifndef LOADERS_OPEN_OVERWRITE_H
#define LOADERS_OPEN_OVERWRITE_H

#include "loaders/open/open.h"

/* Fails if `path` is a file that the builds or the request were read from, or may yet be. */
bool overwrite_check(const struct open_request *request, const struct build *const builds[SIDES],
                     const char *path, struct error *error);

#endif
