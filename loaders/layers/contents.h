/* A folder or archive as a tree of files. Listing it reads no file; each opens when asked for. */
#ifndef LOADERS_LAYERS_CONTENTS_H
#define LOADERS_LAYERS_CONTENTS_H

#include "loaders/containers/target.h"
#include "model/base/progress.h"
#include "model/build/build.h"

/* `is_member` says which of the target's files are part of the bundle. */
bool contents_list(struct build *build, const struct target *target,
                   bool (*is_member)(const struct file *file), struct error *error);

/* Splits into their contents the files whose paths have one of these keys, or with no keys all. One
 * that turns out damaged stays whole, and the build gets a note. */
void contents_open(struct build *build, const struct map *path_keys, struct progress *progress);

#endif
