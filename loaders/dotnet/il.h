/* A method's IL, an instruction at a time, and the names of its tokens. */
#ifndef LOADERS_DOTNET_IL_H
#define LOADERS_DOTNET_IL_H

#include "loaders/dotnet/spelling.h"

struct il_instruction {
    const char *name; /* NULL if it is no instruction, or is cut short */
    uint32_t offset, size;
    enum il_operand {
        IL_NONE,
        IL_NUMBER,
        IL_SINGLE,
        IL_DOUBLE,
        IL_BRANCH,
        IL_SWITCH,
        IL_TOKEN
    } kind;
    int64_t operand; /* a branch's is its target's offset, and a switch's its count */
};

/* The one at `offset`, which is within the code. */
struct il_instruction il_read(struct bytes code, uint32_t offset);

/* Moves on to the next instruction that has a token. Start from a zeroed one. */
bool il_next_token(struct bytes code, struct il_instruction *instruction);

/* Writes a type, a member with its type, or a string in quotes. Anything else is its number. */
void il_write_token(const struct types *types, token named, enum spelling_style style,
                    struct text *text);

#endif
