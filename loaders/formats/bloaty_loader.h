/* bloaty's TSV and CSV reports, with any columns, plain or in diff mode. */
#ifndef LOADERS_FORMATS_BLOATY_LOADER_H
#define LOADERS_FORMATS_BLOATY_LOADER_H

#include "loaders/formats/loader.h"

extern const struct loader bloaty_loader;

#endif
