/* The runtime's NativeFormat: numbers of varying size, and hash tables of records. */
#ifndef LOADERS_EXECUTABLE_NATIVE_FORMAT_H
#define LOADERS_EXECUTABLE_NATIVE_FORMAT_H

#include "loaders/bytes/cursor.h"
#include "model/base/memory.h"

/* A number takes one byte more than its first byte has low one-bits. */
static inline uint64_t native_read_bits(struct cursor *cursor, unsigned *width)
{
    enum { WHOLE_32 = 4, WHOLE_64 = 5 };
    uint8_t first = cursor_u8(cursor);
    unsigned more = (unsigned)__builtin_ctz(~(unsigned)first);
    if (more >= WHOLE_32) {
        if (more > WHOLE_64)
            cursor_fail(cursor);
        *width = more == WHOLE_32 ? 32 : 64;
        return more == WHOLE_32 ? cursor_u32(cursor) : cursor_u64(cursor);
    }
    uint64_t bits = first;
    for (unsigned i = 1; i <= more; i++)
        bits |= (uint64_t)cursor_u8(cursor) << 8 * i;
    *width = 7 * (more + 1);
    return bits >> (more + 1);
}

static inline uint32_t native_read_number(struct cursor *cursor)
{
    unsigned width = 0;
    return (uint32_t)native_read_bits(cursor, &width);
}

static inline struct bytes native_read_string(struct cursor *cursor)
{
    return cursor_take(cursor, native_read_number(cursor));
}

struct native_entry {
    struct cursor record;
    uint32_t size; /* of the record and its place in a bucket */
};

typedef VECTOR(struct native_entry) native_entries;

/* Adds a table's entries, in the order of their records. False if it does not parse to its end. */
bool native_read_hashtable(struct bytes table, native_entries *entries);

/* The same for a table whose records lie among other things, and so have no sizes. */
bool native_list_hashtable(struct bytes table, native_entries *entries);

#endif
