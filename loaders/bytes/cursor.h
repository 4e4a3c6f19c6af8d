/* The one way that untrusted binary data is read. A read past the end gives zeroes and marks the
 * cursor failed, so a parser checks once, after a whole record. */
#ifndef LOADERS_BYTES_CURSOR_H
#define LOADERS_BYTES_CURSOR_H

#include "model/base/bytes.h"
#include "model/base/limits.h"

struct cursor {
    struct bytes rest;
    bool failed;
};

static inline void cursor_fail(struct cursor *cursor)
{
    cursor->rest.size = 0;
    cursor->failed = true;
}

static inline bool cursor_more(const struct cursor *cursor)
{
    return cursor->rest.size > 0;
}

static inline struct bytes cursor_take(struct cursor *cursor, uint64_t size)
{
    if (size > cursor->rest.size) {
        cursor_fail(cursor);
        return cursor->rest;
    }
    struct bytes taken = {cursor->rest.at, (size_t)size};
    cursor->rest = bytes_skip(cursor->rest, (size_t)size);
    return taken;
}

/* A cursor over `bytes` from `offset` on. */
static inline struct cursor cursor_at(struct bytes bytes, uint64_t offset)
{
    struct cursor cursor = {bytes, false};
    cursor_take(&cursor, offset);
    return cursor;
}

/* A cursor over the next `size` bytes only. */
static inline struct cursor cursor_part(struct cursor *cursor, uint64_t size)
{
    struct bytes part = cursor_take(cursor, size);
    return (struct cursor){part, cursor->failed};
}

static inline struct cursor cursor_within(struct bytes bytes, uint64_t offset, uint64_t size)
{
    struct cursor cursor = cursor_at(bytes, offset);
    return cursor_part(&cursor, size);
}

static inline uint8_t cursor_u8(struct cursor *cursor)
{
    if (cursor->rest.size == 0) {
        cursor->failed = true;
        return 0;
    }
    cursor->rest.size--;
    return (uint8_t)*cursor->rest.at++;
}

/* A little-endian number of up to eight bytes. */
static inline uint64_t cursor_number(struct cursor *cursor, size_t size)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");
    uint64_t number = 0;
    struct bytes bytes = cursor_take(cursor, size);
    if (bytes.size == size)
        memcpy(&number, bytes.at, size);
    return number;
}

static inline uint16_t cursor_u16(struct cursor *cursor)
{
    return (uint16_t)cursor_number(cursor, 2);
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
    return (uint32_t)cursor_number(cursor, 4);
}

static inline uint64_t cursor_u64(struct cursor *cursor)
{
    return cursor_number(cursor, 8);
}

static inline uint32_t cursor_big_u32(struct cursor *cursor)
{
    return __builtin_bswap32(cursor_u32(cursor));
}

/* ECMA-335's number of one, two or four bytes. */
static inline uint32_t cursor_compressed(struct cursor *cursor)
{
    uint32_t first = cursor_u8(cursor);
    if (first < 0x80)
        return first;
    uint32_t second = cursor_u8(cursor);
    if (first < 0xc0)
        return (first & 0x3f) << 8 | second;
    if (first >= 0xe0)
        cursor_fail(cursor);
    return (first & 0x1f) << 24 | second << 16 | __builtin_bswap16(cursor_u16(cursor));
}

/* WebAssembly's number of seven bits a byte. */
static inline uint64_t cursor_leb128(struct cursor *cursor)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = cursor_u8(cursor);
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    cursor_fail(cursor);
    return 0;
}

/* Text that ends at a NUL, which is passed over. */
static inline struct bytes cursor_string(struct cursor *cursor)
{
    struct bytes string = cursor_take(cursor, bytes_index(cursor->rest, '\0'));
    cursor_u8(cursor);
    return string;
}

/* A name in a table of texts that each end at a NUL. Past the table's end, it is empty. */
static inline struct bytes string_at(struct bytes table, size_t offset)
{
    return bytes_before(bytes_take(bytes_skip(table, offset), LIMIT_NAME_SIZE), '\0');
}

/* Text in a field of fixed size, padded with NULs. */
static inline struct bytes cursor_padded(struct cursor *cursor, size_t size)
{
    return bytes_before(cursor_take(cursor, size), '\0');
}

#endif
