/* Splits the embedded resources by the index that the runtime finds them with. */
#ifndef LOADERS_EXECUTABLE_RESOURCES_H
#define LOADERS_EXECUTABLE_RESOURCES_H

#include "loaders/executable/ledger.h"

/* Proposes the moves out of the index, or with `of_data` out of the resources' own bytes. An mstat
 * from .NET 8 has no records for them, so they are added. False if the index does not parse. */
bool resources_propose(struct ledger *ledger, struct bytes index, bool of_data);

#endif
