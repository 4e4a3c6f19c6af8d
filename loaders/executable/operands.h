/* The instructions that give a place by its distance from themselves. */
#ifndef LOADERS_EXECUTABLE_OPERANDS_H
#define LOADERS_EXECUTABLE_OPERANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum operand_kind { OPERAND_NONE, OPERAND_BRANCH, OPERAND_DATA, OPERAND_PAGE };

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

/* What the four bytes after this one may be. `before` is how many of its function precede it. */
static inline enum operand_kind x64_operand_after(const uint8_t *byte, size_t before)
{
    if ((*byte | 1) == (CALL | JUMP) || ((*byte & 0xf0) == JUMP_IF && before && byte[-1] == ESCAPE))
        return OPERAND_BRANCH;
    return (*byte & MODE) == FROM_HERE && is_x64_access(byte, before) ? OPERAND_DATA : OPERAND_NONE;
}

static inline uint64_t sign_extend(uint32_t field, unsigned bits)
{
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return ((field & (2 * sign - 1)) ^ sign) - sign;
}

struct arm64_operand {
    enum operand_kind kind;
    uint32_t rest; /* the instruction without its distance */
    uint64_t target;
};

static inline struct arm64_operand arm64_operand_of(uint32_t word, uint64_t address)
{
    enum { PAGE_BITS = 12 };
    if ((word & 0x7c000000) == 0x14000000) /* B, BL */
        return (struct arm64_operand){.kind = OPERAND_BRANCH,
                                      .rest = word & 0xfc000000,
                                      .target = address + sign_extend(word, 26) * 4};
    if ((word & 0x1f000000) != 0x10000000) /* ADR, ADRP */
        return (struct arm64_operand){.kind = OPERAND_NONE};
    uint64_t distance = sign_extend((word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3), 21);
    return (struct arm64_operand){.kind = word >> 31 ? OPERAND_PAGE : OPERAND_DATA,
                                  .rest = word & 0x9f00001f,
                                  .target = word >> 31
                                                ? ((address >> PAGE_BITS) + distance) << PAGE_BITS
                                                : address + distance};
}

#endif
