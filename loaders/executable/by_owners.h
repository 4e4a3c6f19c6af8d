/* Charges each byte of a Native AOT executable to the item that it is there for. It needs the
 * executable's symbols. */
#ifndef LOADERS_EXECUTABLE_BY_OWNERS_H
#define LOADERS_EXECUTABLE_BY_OWNERS_H

#include "loaders/executable/runtime_tables.h"

/* Whether the image has the compiler's symbols, for a processor that whybig knows. */
bool by_owners_is_possible(const struct build *build, const struct image *image);

/* Gives the build its costs. It fails, and changes nothing, if the file cannot be read or its
 * methods are not the mstat's. */
bool by_owners_add(struct program *program, const struct runtime_tables *tables,
                   struct error *error);

#endif
