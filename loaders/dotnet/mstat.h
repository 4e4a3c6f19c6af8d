/* The Native AOT compiler's size report, versions 1.1 to 2.x. */
#ifndef LOADERS_DOTNET_MSTAT_H
#define LOADERS_DOTNET_MSTAT_H

#include "loaders/dotnet/metadata.h"
#include "model/build/build.h"

bool mstat_is(const struct metadata *metadata);

/* The metadata must live as long as the build, which spells names from it. */
bool mstat_load(struct build *build, const struct metadata *metadata, struct error *error);

/* The item of the blob of that kind, or NO_ITEM. */
item_id mstat_find_blob(const struct build *build, struct bytes kind);

/* Fills `items`, from the hash of a symbol in the executable to the mstat's item for it. A type is
 * found by its mangled name, and of folded methods only the one that has the body is found.
 * Returns each item's hash, which is 0 if it has none. Free that. */
uint64_t *mstat_index_symbols(const struct build *build, struct map *items);

#endif
