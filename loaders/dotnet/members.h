/* The types, methods and field data of an IL assembly. */
#ifndef LOADERS_DOTNET_MEMBERS_H
#define LOADERS_DOTNET_MEMBERS_H

#include "loaders/dotnet/module.h"
#include "loaders/input/load.h"

/* A body or a field's data that several rows point to counts once, under the first. It completes a
 * module that has its assembly. */
bool members_add(const struct load *load, const struct metadata *metadata, struct module *module,
                 struct error *error);

#endif
