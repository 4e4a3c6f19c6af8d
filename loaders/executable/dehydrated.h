/* The commands that fill a program's types, strings and dictionaries in as it starts. */
#ifndef LOADERS_EXECUTABLE_DEHYDRATED_H
#define LOADERS_EXECUTABLE_DEHYDRATED_H

#include "loaders/executable/program.h"

struct dehydrated {
    struct span commands; /* from the start of the stream */
    uint32_t header_size;
    struct address_range filled;
    struct span fixups; /* the table of pointers that follows them */
};

/* Finds the parts of the stream that the runtime's header lists. With `states_size`, as from .NET
 * 11 on, it has its own size after the pointer to what it fills. False if it does not parse to its
 * end.
 */
bool dehydrated_open(const struct program *program, struct span listed, bool states_size,
                     struct dehydrated *stream);

/* Runs the commands, so that the program has its `filled` memory, and adds the target of each
 * pointer in that to `targets`. */
void dehydrated_fill(struct program *program, const struct dehydrated *stream, addresses *targets);

/* Gives each object the size of the commands that fill it, and links it to what it points to. */
void dehydrated_apply(struct program *program, const struct dehydrated *stream);

#endif
