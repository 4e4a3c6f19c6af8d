/* Makes a program's objects from its symbols, and finds the owners that their names give. */
#ifndef LOADERS_EXECUTABLE_OBJECTS_H
#define LOADERS_EXECUTABLE_OBJECTS_H

#include "loaders/executable/ledger.h"
#include "loaders/executable/program.h"

#define HEADER_SYMBOL "__ReadyToRunHeader"

struct method_count {
    uint32_t listed;  /* by the mstat, with code */
    uint32_t missing; /* of those, from the executable, or shorter in it */
    uint32_t extra;   /* in the executable alone */
};

/* Adds the objects. The build does not change. */
struct method_count objects_read(struct program *program);

/* Some data belongs to a type or method that has no record, such as a static class's fields. This
 * gives each such object an item of its type. */
void objects_attach(struct program *program, struct ledger *ledger);

#endif
