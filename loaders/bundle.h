/* A folder or archive as a tree of files. Listing it reads no file; each opens when asked for. */
#ifndef LOADERS_BUNDLE_H
#define LOADERS_BUNDLE_H

#include "loaders/locate.h"

bool bundle_list(struct build *build, const struct target *target, struct error *error);

/* Splits a closed file into its contents, if whybig can read it. One that turns out damaged stays
 * whole, and the build gets a note. */
void bundle_open(struct build *build, item_id item);
void bundle_open_all(struct build *build, struct progress *progress);
void bundle_open_assemblies(struct build *build, struct progress *progress);

#endif
