/* bloaty's TSV and CSV reports, with any columns, plain or in diff mode. */
#ifndef LOADERS_BLOATY_H
#define LOADERS_BLOATY_H

#include "loaders/loader.h"

extern const struct loader bloaty_loader;

#endif
