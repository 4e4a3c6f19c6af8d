/* 64-bit hashes. whybig takes equal hashes for equal things: among ten million, the chance of any
 * collision is three in a million. */
#ifndef MODEL_BASE_HASH_H
#define MODEL_BASE_HASH_H

#include "model/base/bytes.h"

uint64_t hash_bytes(struct bytes bytes);

/* Depends on the order of its arguments. */
static inline uint64_t hash_join(uint64_t first, uint64_t second)
{
    uint64_t mixed = (first ^ 0x2545f4914f6cdd1dU) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 29) ^ second) * 0xd6e8feb86659fd93U;
    return mixed ^ (mixed >> 32);
}

#endif
