/* Which section each of an item's bytes lies in. It follows a ledger's moves. */
#ifndef LOADERS_EXECUTABLE_PORTIONS_H
#define LOADERS_EXECUTABLE_PORTIONS_H

#include "model/build/build.h"

#define NO_PORTION UINT32_MAX

/* What one item has of one region. */
struct portion {
    struct costs costs;
    uint32_t region;
    uint32_t next; /* of that item */
};

/* A zeroed one is empty. */
struct portions {
    VECTOR(struct portion) all;
    VECTOR(uint32_t) firsts; /* by item; later items have none */
};

/* It is added if need be. The pointer is good until the next call. */
struct costs *portions_of(struct portions *portions, item_id item, uint32_t region);

/* Takes bytes of one kind from the item's first portion that has that many, and returns its region;
 * or NO_PORTION if none has. */
uint32_t portions_take(struct portions *portions, item_id item, enum cost cost, uint32_t size);

void portions_free(struct portions *portions);

#endif
