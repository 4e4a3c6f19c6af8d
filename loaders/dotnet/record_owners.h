/* Charges an assembly's metadata, literals and compiler-made data to the types and methods that
 * need them. A type's metadata is the size of its own item, and a method's is an attachment. */
#ifndef LOADERS_DOTNET_RECORD_OWNERS_H
#define LOADERS_DOTNET_RECORD_OWNERS_H

#include "loaders/dotnet/claims.h"
#include "loaders/dotnet/members.h"

/* Returns how much of each table and heap is now in items. A damaged record is no error: what
 * cannot be followed has no owner. */
struct owned_bytes record_owners_add(const struct load *load, const struct module *module,
                                     const struct member_items *items);

#endif
