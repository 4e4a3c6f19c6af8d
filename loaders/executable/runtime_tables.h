/* The tables that the runtime finds through a program's ReadyToRun header. */
#ifndef LOADERS_EXECUTABLE_RUNTIME_TABLES_H
#define LOADERS_EXECUTABLE_RUNTIME_TABLES_H

#include "loaders/executable/program.h"

enum table_id {
    TABLE_GC_STATICS = 201,
    TABLE_DEHYDRATED = 207,
    TABLE_COMMON_REFERENCES = 308,
    TABLE_METADATA = 313,
    TABLE_RESOURCE_INDEX = 324,
    TABLE_RESOURCE_DATA = 325,
    TABLE_STACK_TRACE = 327,
    TABLE_NATIVE_REFERENCES = 331,
    TABLE_IDS = 400,
};

/* How a table's bytes are found owners. */
enum table_form {
    FORM_WHOLE,     /* they are not */
    FORM_SPECIAL,   /* it has a reader of its own */
    FORM_POINTERS,  /* each four bytes point to their owner */
    FORM_HASHTABLE, /* each entry has its owner's index in a table of pointers */
    FORM_INVOKE_MAP,
};

struct table_kind {
    const char *name; /* as an mstat's blob */
    const char *sentence;
    enum table_id id;
    enum table_form form;
    enum table_id references; /* of a hashtable */
    uint8_t owner_field;      /* of a hashtable: how many numbers come before the index */
    enum cost cost;
    bool differs_from_blob; /* the blob of its name has more in it */
};

/* The list ends at one with no name. */
extern const struct table_kind table_kinds[];

struct runtime_tables {
    uint16_t version;
    bool has_short_entries; /* as from .NET 11 on */
    uint64_t sizes[TABLE_IDS];
    struct span spans[TABLE_IDS]; /* empty where there is none, or it cannot be found */
};

/* Finds the header in the image's data, which must have been fetched. False if there is none. */
bool runtime_tables_read(const struct program *program, struct runtime_tables *tables);

#endif
