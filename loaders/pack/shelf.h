/* Packs as they lie in a folder. */
#ifndef LOADERS_PACK_SHELF_H
#define LOADERS_PACK_SHELF_H

#include "model/base/arena.h"
#include "model/base/memory.h"

typedef VECTOR(const char *) path_list;

/* Adds the packs in a folder, in natural order, so that 9 comes before 10. Any other path is added
 * as it is, and so is a folder that has a build of its own, unless it `must_be_series`. */
void shelf_list(const char *path, bool must_be_series, struct arena *arena, path_list *paths);

/* The size of the executable in a pack, from its first headers; -1 for anything else. Only opening
 * it shows that it is whole. */
int64_t shelf_peek_size(const char *path);

#endif
