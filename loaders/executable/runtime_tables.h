/* The tables that the runtime finds through a program's ReadyToRun header. */
#ifndef LOADERS_EXECUTABLE_RUNTIME_TABLES_H
#define LOADERS_EXECUTABLE_RUNTIME_TABLES_H

#include "loaders/executable/program.h"

enum table_id {
    TABLE_GC_STATICS = 201,
    TABLE_FROZEN_OBJECTS = 206,
    TABLE_DEHYDRATED = 207,
    TABLE_TYPE_MAP = 301,
    TABLE_ARRAY_MAP = 302,
    TABLE_POINTER_MAP = 303,
    TABLE_INVOKE_MAP = 306,
    TABLE_COMMON_REFERENCES = 308,
    TABLE_BY_REFERENCE_MAP = 311,
    TABLE_METADATA = 313,
    TABLE_RESOURCE_INDEX = 324,
    TABLE_RESOURCE_DATA = 325,
    TABLE_STACK_TRACE = 327,
    TABLE_NATIVE_REFERENCES = 331,
    TABLE_GENERIC_TYPES = 332,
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

/* The flags that begin an entry of the invoke map. Before .NET 10, one without the first has no
 * metadata. */
enum { INVOKE_HAS_METADATA = 0x04, INVOKE_HAS_CODE = 0x20 };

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
    uint64_t header; /* its address */
    uint16_t version;
    bool has_short_entries; /* as from .NET 11 on */
    uint64_t sizes[TABLE_IDS];
    struct span
        spans[TABLE_IDS]; /* with no contents where there is none, or the file does not hold it */
};

/* Reads an index from a record, and gives what that entry of a table of pointers points to. The
 * record has failed if there is no such entry. */
uint64_t runtime_tables_follow(const struct runtime_tables *tables, enum table_id pointers,
                               struct cursor *record);

/* Finds the header in the image's data, which must have been fetched. False if there is none. */
bool runtime_tables_read(const struct program *program, struct runtime_tables *tables);

#endif
