/* Any file with .NET metadata: an mstat, or an assembly as PE, as Webcil or wrapped in WebAssembly.
 */
#ifndef LOADERS_DOTNET_MANAGED_FILE_H
#define LOADERS_DOTNET_MANAGED_FILE_H

#include "loaders/input/load.h"

/* False too for a PE file that is damaged before its CLI header. */
bool managed_file_is(struct bytes contents);

/* An assembly's MVID; empty if it has none. */
struct bytes managed_file_id(struct bytes contents);

bool managed_file_load(const struct load *load, struct error *error);

#endif
