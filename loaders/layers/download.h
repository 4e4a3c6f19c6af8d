/* A bundle as it is downloaded: a package's members as they are packed, and each asset of a web
 * site once, in the smallest of its forms. */
#ifndef LOADERS_LAYERS_DOWNLOAD_H
#define LOADERS_LAYERS_DOWNLOAD_H

#include "loaders/containers/pack_record.h"
#include "loaders/containers/target.h"
#include "model/build/build.h"

/* How the files came. For a pack, that is how they came to it. */
enum delivery download_delivery(file_list files);

/* For the files of the build's first items, which are the target's. It takes each .br and .gz for a
 * true copy, and reads none. */
void download_measure(struct build *build, const struct target *target, struct bundle_file *files);

/* Measures the assets again, without the copies that do not unpack to them. */
void download_check_copies(struct build *build);

#endif
