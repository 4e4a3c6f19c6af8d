/* One machine instruction as text, by Capstone, and the place that it refers to. */
#ifndef LOADERS_CODE_DECODER_H
#define LOADERS_CODE_DECODER_H

#include "loaders/executable/operands.h"
#include "loaders/images/image.h"

struct decoded {
    uint32_t size;
    struct bytes mnemonic, operands; /* good until the next is decoded */
    enum reference_kind kind;
    uint64_t target;
    struct bytes place; /* the part of the operands that gives it */
    uint64_t shape;     /* its shape_key, or 0 if that has not been worked out */
    bool ends_block;    /* it calls, jumps or returns */
};

/* The operands on either side of the place. */
static inline struct bytes decoded_before(const struct decoded *decoded)
{
    return bytes_take(decoded->operands, !decoded->kind ? SIZE_MAX
                                         : decoded->place.size
                                             ? (size_t)(decoded->place.at - decoded->operands.at)
                                             : bytes_index(decoded->operands, ']'));
}

static inline struct bytes decoded_after(const struct decoded *decoded)
{
    return bytes_skip(decoded->operands,
                      decoded_before(decoded).size + (decoded->kind ? decoded->place.size : 0));
}

struct decoder;

/* It lasts as long as the arena. One thread uses it at a time. */
struct decoder *decoder_new(struct arena *arena);

/* What is no instruction becomes a .byte or a .word. `code` is not empty. */
struct decoded decoder_read(struct decoder *decoder, enum processor processor, struct bytes code,
                            uint64_t address);

/* The same for what is known to be data. */
struct decoded decoder_read_data(struct decoder *decoder, struct bytes code);

#endif
