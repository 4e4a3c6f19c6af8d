/* The types, methods and field data of an IL assembly. */
#ifndef LOADERS_DOTNET_MEMBERS_H
#define LOADERS_DOTNET_MEMBERS_H

#include "loaders/dotnet/module.h"
#include "loaders/input/load.h"

/* The item of each TypeDef, MethodDef and Field, by row less one. It is NO_ITEM for <Module>, and
 * for a field with no data in the file. */
struct member_items {
    item_id *types, *methods, *fields;
};

/* A body or a field's data that several rows point to counts once, under the first. It completes a
 * module that has its assembly. The caller frees `items`, whether it fails or not. */
bool members_add(const struct load *load, const struct metadata *metadata, struct module *module,
                 struct member_items *items, struct error *error);
void member_items_free(struct member_items *items);

#endif
