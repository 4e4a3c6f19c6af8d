/* An IL assembly: its methods, field data, resources, metadata and headers, summing to the file.
 * Each type, method and field has its label in the trimmer's log as its symbol. */
#ifndef LOADERS_DOTNET_ASSEMBLY_H
#define LOADERS_DOTNET_ASSEMBLY_H

#include "loaders/dotnet/module.h"
#include "loaders/input/load.h"

bool assembly_load(const struct load *load, const struct metadata *metadata, struct module *module,
                   struct error *error);

#endif
