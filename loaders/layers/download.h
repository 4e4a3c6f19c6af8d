/* A bundle as it is downloaded: a package's members as they are packed, and each asset of a web
 * site once, in the smallest of its forms. */
#ifndef LOADERS_LAYERS_DOWNLOAD_H
#define LOADERS_LAYERS_DOWNLOAD_H

#include "loaders/containers/target.h"
#include "model/build/build.h"

/* For the files of the build's first items, which are the target's. */
void download_measure(struct build *build, const struct target *target, struct bundle_file *files);

#endif
