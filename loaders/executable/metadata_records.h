/* The records of Native AOT's reflection metadata. They have no sizes and no index, so each is
 * found by a handle in another, and read by its kind's list of fields. */
#ifndef LOADERS_EXECUTABLE_METADATA_RECORDS_H
#define LOADERS_EXECUTABLE_METADATA_RECORDS_H

#include "loaders/bytes/cursor.h"
#include "model/base/memory.h"

/* The kinds that a reader of the records needs to know. */
enum record_kind {
    RECORD_ARRAY = 0x01,
    RECORD_BY_REFERENCE = 0x02,
    RECORD_STRING_ARRAY = 0x19,
    RECORD_STRING = 0x1a,
    RECORD_FIELD = 0x23,
    RECORD_FUNCTION_POINTER = 0x25,
    RECORD_METHOD = 0x28,
    RECORD_SIGNATURE = 0x2b,
    RECORD_METHOD_VARIABLE = 0x2c,
    RECORD_MODIFIED = 0x2d,
    RECORD_NAMESPACE = 0x2f,
    RECORD_NAMESPACE_REFERENCE = 0x30,
    RECORD_POINTER = 0x32,
    RECORD_VECTOR = 0x37,
    RECORD_SCOPE = 0x38,
    RECORD_SCOPE_REFERENCE = 0x39,
    RECORD_TYPE = 0x3a,
    RECORD_INSTANTIATION = 0x3c,
    RECORD_TYPE_REFERENCE = 0x3d,
    RECORD_SPECIFICATION = 0x3e,
    RECORD_TYPE_VARIABLE = 0x3f,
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

/* The first version of the runtime's header in each release. */
enum { HEADER_OF_NET_9 = 10, HEADER_OF_NET_10 = 16 };

/* For the version in the runtime's header. */
struct record_format record_format_of(struct bytes blob, uint16_t version);

/* Reads a field that holds a handle of any kind. */
struct handle record_read_handle(const struct record_format *format, struct cursor *cursor);

/* A handle as the runtime's tables have it, with its kind in the top bits. */
static inline struct handle record_handle_of(const struct record_format *format, uint32_t whole)
{
    unsigned offset_bits = 32 - format->kind_bits;
    return (struct handle){.offset = whole & ((1U << offset_bits) - 1),
                           .kind = (uint8_t)(whole >> offset_bits)};
}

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
