/* Charges each byte of a Native AOT executable to the item that it is there for, by the
 * executable's symbols or else by its tables. */
#ifndef LOADERS_EXECUTABLE_BY_OWNERS_H
#define LOADERS_EXECUTABLE_BY_OWNERS_H

#include "loaders/executable/portions.h"
#include "loaders/executable/runtime_tables.h"

/* Whether the image has the compiler's symbols. */
bool by_owners_has_symbols(const struct image *image);

/* Gives an mstat its costs. It fails, and changes nothing, if the file cannot be read or its
 * symbols are not of the mstat's methods. The build stays without costs if there are no symbols,
 * and the tables do not fit its methods. */
bool by_owners_add(struct program *program, const struct runtime_tables *tables,
                   struct error *error);

/* Gives an empty build an item for all that the tables name, and `portions` their bytes. The file
 * must be in memory. */
void by_owners_add_alone(struct program *program, const struct runtime_tables *tables,
                         bool uses_names, struct portions *portions);

#endif
