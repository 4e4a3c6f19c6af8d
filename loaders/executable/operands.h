/* Finds the addresses in x64 and arm64 instructions, without decoding the rest of them. Owners,
 * folding and listings all find their targets here. */
#ifndef LOADERS_EXECUTABLE_OPERANDS_H
#define LOADERS_EXECUTABLE_OPERANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum reference_kind {
    REFERS_TO_NOTHING,
    REFERS_TO_CODE,    /* it calls or jumps there */
    REFERS_TO_ADDRESS, /* it takes the address */
    REFERS_TO_DATA,    /* it loads or stores there */
    REFERS_TO_PAGE,    /* arm64's adrp: a later instruction has the rest of the address */
};

enum { CALL = 0xe8, JUMP = 0xe9, JUMP_IF = 0x80, ESCAPE = 0x0f, MODE = 0xc7, FROM_HERE = 0x05 };

/* Whether the bytes before an operand's mode byte could be a move, a call or a vector instruction.
 * Without this, the constant in `and eax, 0x3fffff` would pass for a distance. */
static inline bool is_x64_access(const uint8_t *mode, size_t before)
{
    enum {
        LEA = 0x8d,
        LOAD = 0x8b,
        STORE = 0x89,
        INDIRECT = 0xff,
        VEX_2 = 0xc5,
        VEX_3 = 0xc4,
        EVEX = 0x62
    };
    uint8_t opcode = before >= 1 ? mode[-1] : 0;
    return opcode == LEA || opcode == LOAD || opcode == STORE || opcode == INDIRECT ||
           (before >= 2 && mode[-2] == ESCAPE) ||
           (before >= 3 && (mode[-3] == VEX_2 || mode[-3] == ESCAPE)) ||
           (before >= 4 && mode[-4] == VEX_3) || (before >= 5 && mode[-5] == EVEX);
}

/* Whether the two bytes before an operand's mode byte are those of a 64-bit `lea`. */
static inline bool is_x64_address(const uint8_t *mode)
{
    return (mode[-2] & 0xfb) == 0x48 && mode[-1] == 0x8d;
}

/* What the four bytes after this one may be. `before` is how many of its function precede it. */
static inline enum reference_kind x64_operand_after(const uint8_t *byte, size_t before)
{
    if ((*byte | 1) == (CALL | JUMP) || ((*byte & 0xf0) == JUMP_IF && before && byte[-1] == ESCAPE))
        return REFERS_TO_CODE;
    return (*byte & MODE) == FROM_HERE && is_x64_access(byte, before) ? REFERS_TO_DATA
                                                                      : REFERS_TO_NOTHING;
}

static inline uint64_t sign_extend(uint32_t field, unsigned bits)
{
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return ((field & (2 * sign - 1)) ^ sign) - sign;
}

/* A place that an instruction gives by its distance from itself. */
struct arm64_operand {
    enum reference_kind kind;
    uint32_t rest; /* the instruction without its distance */
    uint64_t target;
};

/* Knows the instructions that can lead out of a function: B, BL, ADR and ADRP. */
static inline struct arm64_operand arm64_operand_of(uint32_t word, uint64_t address)
{
    enum { PAGE_BITS = 12 };
    if ((word & 0x7c000000) == 0x14000000) /* B, BL */
        return (struct arm64_operand){.kind = REFERS_TO_CODE,
                                      .rest = word & 0xfc000000,
                                      .target = address + sign_extend(word, 26) * 4};
    if ((word & 0x1f000000) != 0x10000000) /* ADR, ADRP */
        return (struct arm64_operand){.kind = REFERS_TO_NOTHING};
    uint64_t distance = sign_extend((word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3), 21);
    return (struct arm64_operand){.kind = word >> 31 ? REFERS_TO_PAGE : REFERS_TO_ADDRESS,
                                  .rest = word & 0x9f00001f,
                                  .target = word >> 31
                                                ? ((address >> PAGE_BITS) + distance) << PAGE_BITS
                                                : address + distance};
}

/* A place that an instruction gives by its offset from a register, as the second half of an address
 * does: `add x0, x1, 16` or `ldr x0, [x1, 16]`. */
struct arm64_based {
    enum reference_kind kind;
    uint32_t base; /* the register's number */
    uint64_t offset;
};

static inline struct arm64_based arm64_based_of(uint32_t word)
{
    uint32_t base = word >> 5 & 31;
    uint64_t offset = word >> 10 & 0xfff;
    if ((word & 0xffc00000) == 0x91000000) /* ADD */
        return (struct arm64_based){.kind = REFERS_TO_ADDRESS, .base = base, .offset = offset};
    if ((word & 0x3b000000) != 0x39000000) /* LDR, STR */
        return (struct arm64_based){.kind = REFERS_TO_NOTHING};
    unsigned scale = (word & 0x04800000) == 0x04800000 ? 4 : word >> 30;
    return (struct arm64_based){.kind = REFERS_TO_DATA, .base = base, .offset = offset << scale};
}

#endif
