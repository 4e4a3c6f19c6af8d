/* Makes entities for the types and methods that Native AOT's metadata names. */
#ifndef LOADERS_EXECUTABLE_METADATA_NAMES_H
#define LOADERS_EXECUTABLE_METADATA_NAMES_H

#include "loaders/executable/metadata_records.h"
#include "model/build/build.h"

/* Set the first two, and zero the rest. */
struct metadata_names {
    struct build *build;
    struct record_format format;
    struct map types;             /* from a record's offset to its entity */
    struct map signatures;        /* from a record's offset to its index in `spelled` */
    VECTOR(struct bytes) spelled; /* such as <>(int, string) */
    struct arena arena;
    struct text text;
};

void metadata_names_free(struct metadata_names *names);

/* An instantiation gives its definition. NO_ENTITY if the handle is of no named type. */
entity_id metadata_names_type(struct metadata_names *names, struct handle type);

/* `name` and `signature` are the offsets of those records. NO_ENTITY if the type is that. */
entity_id metadata_names_method(struct metadata_names *names, entity_id type, uint32_t name,
                                uint32_t signature);

/* The same for the offset of a method's own record. */
entity_id metadata_names_definition(struct metadata_names *names, entity_id type, uint32_t method);

#endif
