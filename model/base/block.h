/* Sixteen bytes, compared at once. Names are too short for the C library's searches to pay. */
#ifndef MODEL_BASE_BLOCK_H
#define MODEL_BASE_BLOCK_H

#include <stdint.h>
#include <string.h>

typedef unsigned char block __attribute__((vector_size(16)));
typedef signed char block_mask __attribute__((vector_size(16)));

static inline block block_at(const char *at)
{
    block bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* The index of the first byte for which a comparison held, or the block's size. */
static inline size_t block_first_true(block_mask mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    if (halves[0])
        return (size_t)__builtin_ctzll(halves[0]) / 8;
    return halves[1] ? 8 + (size_t)__builtin_ctzll(halves[1]) / 8 : sizeof(block);
}

#endif
