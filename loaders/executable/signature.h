/* A Mach-O file's signature has a hash of each page, so it grows with everything else. */
#ifndef LOADERS_EXECUTABLE_SIGNATURE_H
#define LOADERS_EXECUTABLE_SIGNATURE_H

#include "loaders/executable/ledger.h"

/* Moves to each item the share of the hashes that its own bytes need, from `row`, which has the
 * bytes of the signature. False, with nothing moved, if that does not parse. */
bool signature_split(struct ledger *ledger, item_id row, struct bytes signature);

#endif
