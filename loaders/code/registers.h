/* On arm64 an address takes two instructions: adrp puts its page into a register, and another adds
 * the rest. This follows the registers through a method. */
#ifndef LOADERS_CODE_REGISTERS_H
#define LOADERS_CODE_REGISTERS_H

#include "loaders/code/decoder.h"
#include "loaders/code/labels.h"

enum { REGISTERS = 32 };

/* What is in each register, or 0. */
struct addresses {
    uint64_t pages[REGISTERS], tables[REGISTERS];
};

/* Start one with `image`, `code` and `address`. */
struct registers {
    const struct code_image *image;
    struct bytes code;
    uint64_t address;
    struct addresses now;
    VECTOR(struct addresses) at_branches;
    struct map branches; /* from the offset that one leads to */
};

/* Call it for each instruction in turn. It gives both halves of an address the whole as their
 * target. */
void registers_follow(struct registers *registers, uint32_t offset, struct decoded *decoded);

/* Whether the instruction loads the address that a call soon after it goes to. */
bool registers_load_callee(const struct registers *registers, uint32_t offset);

void registers_free(struct registers *registers);

#endif
