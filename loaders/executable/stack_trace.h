/* The table that names a method in a stack trace. */
#ifndef LOADERS_EXECUTABLE_STACK_TRACE_H
#define LOADERS_EXECUTABLE_STACK_TRACE_H

#include "loaders/executable/program.h"

/* Where a method's type, name and signature are in the metadata. The type is a whole handle, and
 * the others are offsets; 0 is none. */
struct frame_name {
    uint32_t type, name, signature, arguments;
};

struct frame {
    uint64_t address;
    item_id method;
    uint32_t size; /* of its entry */
    struct frame_name name;
};

typedef VECTOR(struct frame) frames;

/* If the table does not parse to its end, it gives none and returns false. */
bool stack_trace_read(const struct program *program, struct span table, frames *all);

#endif
