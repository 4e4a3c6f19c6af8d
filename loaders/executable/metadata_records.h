/* The records of Native AOT's reflection metadata. They have no sizes and no index, so each is
 * found by a handle in another, and read by its kind's list of fields. */
#ifndef LOADERS_EXECUTABLE_METADATA_RECORDS_H
#define LOADERS_EXECUTABLE_METADATA_RECORDS_H

#include "loaders/bytes/cursor.h"
#include "model/base/memory.h"

/* The kinds that a reader of the records needs to know. */
enum record_kind {
    RECORD_STRING_ARRAY = 0x19,
    RECORD_STRING = 0x1a,
    RECORD_FIELD = 0x23,
    RECORD_METHOD = 0x28,
    RECORD_SIGNATURE = 0x2b,
    RECORD_NAMESPACE = 0x2f,
    RECORD_SCOPE = 0x38,
    RECORD_TYPE = 0x3a,
};

struct handle {
    uint32_t offset; /* 0 for none */
    uint8_t kind;
};

typedef VECTOR(struct handle) handles;

struct record_format {
    struct bytes blob;
    unsigned kind_bits;   /* in a handle of any kind */
    bool has_early_enums; /* .NET 8 numbers the constants differently */
};

/* For the version in the runtime's header. */
struct record_format record_format_of(struct bytes blob, uint16_t version);

/* The assemblies. Returns the size of the blob's header, or 0 if it has none. */
uint32_t records_read_scopes(const struct record_format *format, handles *scopes);

struct record {
    uint32_t size;
    uint32_t name; /* the offset of its first string */
    bool has_name, was_read;
};

/* Adds the definitions that it holds to `members`, and what else it needs to `parts`. Definitions
 * that it only refers to are in neither. */
struct record record_read(const struct record_format *format, struct handle handle, handles *parts,
                          handles *members);

struct bytes record_string(const struct record_format *format, uint32_t offset);

#endif
