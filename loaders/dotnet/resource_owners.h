/* Finds the type or method that each embedded resource of an assembly is for. */
#ifndef LOADERS_DOTNET_RESOURCE_OWNERS_H
#define LOADERS_DOTNET_RESOURCE_OWNERS_H

#include "loaders/dotnet/module.h"

/* The assembly's items begin at `first` and end with its resources, which begin at `resources`. A
 * resource moves below the type that it is named after, as Strings.resources is, or else below the
 * first method that has its name as a literal. It keeps its old place as its raw row. */
void resource_owners_find(struct build *build, const struct module *module, item_id first,
                          item_id resources);

#endif
