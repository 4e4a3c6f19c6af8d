/* The types, methods and field data of an IL assembly. */
#ifndef LOADERS_DOTNET_MEMBERS_H
#define LOADERS_DOTNET_MEMBERS_H

#include "loaders/dotnet/types.h"
#include "loaders/input/load.h"

/* A body or a field's data that several rows point to counts once, under the first. */
bool members_add(const struct load *load, const struct metadata *metadata, entity_id assembly,
                 struct error *error);

#endif
