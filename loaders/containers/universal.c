#include "loaders/containers/universal.h"

#define MAGIC 0xcafebabeU
#define MAGIC_WIDE 0xcafebabfU

static uint64_t read_big(struct cursor *cursor, bool wide)
{
    return wide ? __builtin_bswap64(cursor_u64(cursor)) : cursor_big_u32(cursor);
}

uint32_t universal_slices(struct bytes contents, struct slice slices[MOST_SLICES])
{
    struct cursor cursor = cursor_at(contents, 0);
    uint32_t magic = cursor_big_u32(&cursor);
    uint32_t count = cursor_big_u32(&cursor);
    if ((magic != MAGIC && magic != MAGIC_WIDE) || count > MOST_SLICES)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        slices[i].processor = cursor_big_u32(&cursor);
        slices[i].subtype = cursor_big_u32(&cursor);
        slices[i].offset = read_big(&cursor, magic == MAGIC_WIDE);
        slices[i].contents =
            cursor_within(contents, slices[i].offset, read_big(&cursor, magic == MAGIC_WIDE));
        read_big(&cursor, magic == MAGIC_WIDE);
        slices[i].contents.failed |= cursor.failed;
    }
    return count;
}

bool universal_check(struct bytes contents, const struct slice *slices, uint32_t count,
                     struct error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (slices[i].contents.failed || slices[i].contents.rest.size > contents.size)
            return error_set(
                error, "the universal binary is cut short or damaged: a slice lies beyond its end");
        contents.size -= slices[i].contents.rest.size;
    }
    return true;
}

struct bytes universal_slice(struct bytes contents, uint32_t processor, uint32_t subtype)
{
    struct slice slices[MOST_SLICES];
    for (uint32_t i = universal_slices(contents, slices); i > 0; i--)
        if (slices[i - 1].processor == processor && slices[i - 1].subtype == subtype)
            return slices[i - 1].contents.rest;
    return contents;
}

const char *universal_slice_name(struct slice slice, struct arena *arena)
{
    static const struct {
        uint32_t processor;
        uint8_t subtype;
        const char *name;
    } names[] = {{.processor = 7, .subtype = 3, .name = "i386"},
                 {.processor = 0x1000007, .subtype = 3, .name = "x86_64"},
                 {.processor = 0x1000007, .subtype = 8, .name = "x86_64h"},
                 {.processor = 12, .subtype = 9, .name = "armv7"},
                 {.processor = 12, .subtype = 11, .name = "armv7s"},
                 {.processor = 12, .subtype = 12, .name = "armv7k"},
                 {.processor = 0x100000c, .subtype = 0, .name = "arm64"},
                 {.processor = 0x100000c, .subtype = 2, .name = "arm64e"},
                 {.processor = 0x200000c, .subtype = 1, .name = "arm64_32"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].processor == slice.processor && names[i].subtype == (uint8_t)slice.subtype)
            return names[i].name;
    return arena_format(arena, "processor %x.%x", slice.processor, slice.subtype);
}

bool universal_recognises(struct bytes head)
{
    struct slice slices[MOST_SLICES];
    return universal_slices(head, slices) > 0;
}
