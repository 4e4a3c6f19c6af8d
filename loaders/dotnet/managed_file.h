/* Any file with .NET metadata: an mstat, or an assembly as PE, as Webcil or wrapped in WebAssembly.
 */
#ifndef LOADERS_DOTNET_MANAGED_FILE_H
#define LOADERS_DOTNET_MANAGED_FILE_H

#include "loaders/dotnet/module.h"
#include "loaders/images/pe.h"
#include "loaders/input/load.h"

/* False too for a PE file that is damaged before its CLI header. */
bool managed_file_is(struct bytes contents);

/* For an assembly it sets `*read`, and notes that in the build's origin. */
bool managed_file_load(const struct load *load, const struct module **read, struct error *error);

/* The sections of a PE or Webcil file, wrapped or not. */
bool managed_file_read_pe(struct bytes contents, struct pe *pe, struct error *error);

#endif
