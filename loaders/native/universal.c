/* A universal binary: one Mach-O file for each processor. */
#include "loaders/cursor.h"
#include "loaders/native/native.h"

#define MAGIC 0xcafebabeU
#define MAGIC_WIDE 0xcafebabfU

enum { MOST_SLICES = 30 }; /* a Java class file has the same magic, and 45 or more here */

struct slice {
    uint32_t processor, subtype;
    struct cursor contents;
};

static uint64_t read_big(struct cursor *cursor, bool wide)
{
    return wide ? __builtin_bswap64(cursor_u64(cursor)) : cursor_big_u32(cursor);
}

/* Returns how many there are: none, if it is not a universal binary. */
static uint32_t read_slices(struct bytes contents, struct slice slices[MOST_SLICES])
{
    struct cursor cursor = cursor_at(contents, 0);
    uint32_t magic = cursor_big_u32(&cursor);
    uint32_t count = cursor_big_u32(&cursor);
    if ((magic != MAGIC && magic != MAGIC_WIDE) || count > MOST_SLICES)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        slices[i].processor = cursor_big_u32(&cursor);
        slices[i].subtype = cursor_big_u32(&cursor);
        uint64_t offset = read_big(&cursor, magic == MAGIC_WIDE);
        slices[i].contents =
            cursor_within(contents, offset, read_big(&cursor, magic == MAGIC_WIDE));
        read_big(&cursor, magic == MAGIC_WIDE);
        slices[i].contents.failed |= cursor.failed;
    }
    return count;
}

struct bytes universal_slice(struct bytes contents, uint32_t processor, uint32_t subtype)
{
    struct slice slices[MOST_SLICES];
    for (uint32_t i = read_slices(contents, slices); i > 0; i--)
        if (slices[i - 1].processor == processor && slices[i - 1].subtype == subtype)
            return slices[i - 1].contents.rest;
    return contents;
}

static const char *slice_name(struct slice slice, struct arena *arena)
{
    static const struct {
        uint32_t processor;
        uint8_t subtype;
        const char *name;
    } names[] = {{7, 3, "i386"},          {0x1000007, 3, "x86_64"}, {0x1000007, 8, "x86_64h"},
                 {12, 9, "armv7"},        {12, 11, "armv7s"},       {12, 12, "armv7k"},
                 {0x100000c, 0, "arm64"}, {0x100000c, 2, "arm64e"}, {0x200000c, 1, "arm64_32"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].processor == slice.processor && names[i].subtype == (uint8_t)slice.subtype)
            return names[i].name;
    return arena_format(arena, "processor %x.%x", slice.processor, slice.subtype);
}

static bool recognises(struct bytes head)
{
    struct slice slices[MOST_SLICES];
    return read_slices(head, slices) > 0;
}

static bool load_universal(const struct load *load, struct error *error)
{
    struct build *build = load->build;
    struct slice slices[MOST_SLICES];
    uint32_t count = read_slices(load->contents, slices);
    size_t rest = load->contents.size;
    for (uint32_t i = 0; i < count; i++) {
        if (slices[i].contents.failed || slices[i].contents.rest.size > rest)
            return error_set(
                error, "the universal binary is cut short or damaged: a slice lies beyond its end");
        rest -= slices[i].contents.rest.size;
        struct load thin = {build, load->file, slices[i].contents.rest,
                            build_group(build, load->parent, slice_name(slices[i], build->arena))};
        if (!image_load(&thin, macho_read, error))
            return false;
    }
    if (!(build->traits & BUILD_MEMORY_SIZES)) {
        entity_id header =
            build_intern(build, entity_named(load->parent, KIND_SECTION,
                                             BYTES("[Universal header and padding]")));
        struct item *item = build_add_item(build, header, ROLE_UNNAMED, (int64_t)rest);
        item->place = header;
        item->area = AREA_PADDING;
    }
    return true;
}

const struct loader universal_loader = {.format = "universal Mach-O",
                                        .recognises = recognises,
                                        .load = load_universal,
                                        .in_bundles = true};
