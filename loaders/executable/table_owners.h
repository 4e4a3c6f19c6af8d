/* Moves the bytes of the runtime's tables to the types and methods that they describe. */
#ifndef LOADERS_EXECUTABLE_TABLE_OWNERS_H
#define LOADERS_EXECUTABLE_TABLE_OWNERS_H

#include "loaders/executable/dehydrated.h"
#include "loaders/executable/ledger.h"
#include "loaders/executable/runtime_tables.h"

struct table_splitting {
    struct program *program;
    struct ledger *ledger;
    struct runtime_tables tables;
    item_id items[TABLE_IDS]; /* the row that has each table's bytes */
    struct dehydrated stream;
    bool has_stream;
};

/* Makes each table an object with a row of its own, below `group`. */
void tables_add_objects(struct table_splitting *splitting, entity_id group);

/* Every other object must have its owner, and each table's row its bytes. */
void tables_split(struct table_splitting *splitting);

/* Says that a part of the executable has kept all its bytes. */
void tables_note_whole(struct build *build, const char *name);

#endif
