/* Every PE file: an mstat, an assembly, or a native Windows binary. */
#ifndef LOADERS_DOTNET_PORTABLE_H
#define LOADERS_DOTNET_PORTABLE_H

#include "loaders/loader.h"

extern const struct loader portable_loader;

#endif
