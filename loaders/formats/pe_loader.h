/* Every PE file: an mstat, an assembly, or a native Windows binary. */
#ifndef LOADERS_FORMATS_PE_LOADER_H
#define LOADERS_FORMATS_PE_LOADER_H

#include "loaders/formats/loader.h"

extern const struct loader pe_loader;

#endif
