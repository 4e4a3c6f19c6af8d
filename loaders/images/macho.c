#include "loaders/bytes/cursor.h"
#include "loaders/images/debug_file.h"
#include "loaders/images/dsym.h"
#include "loaders/images/readers.h"

#define MAGIC_32 0xfeedfaceU
#define MAGIC_64 0xfeedfacfU

enum {
    SEGMENT_32 = 1,
    SYMBOL_TABLE = 2,
    SEGMENT_64 = 0x19,
    UUID = 0x1b,
    REQUIRED_BY_DYLD = 0x7fffffff
};

/* The parts of __LINKEDIT: which load command has each one's offset and count, and where. */
static const struct link_part {
    uint32_t command, position;
    uint8_t unit; /* 0 for the size of a symbol */
    const char *name;
} link_parts[] = {
    {.command = SYMBOL_TABLE, .position = 0, .unit = 0, .name = "Symbol Table"},
    {.command = SYMBOL_TABLE, .position = 8, .unit = 1, .name = "String Table"},
    {.command = 0x0b, .position = 48, .unit = 4, .name = "Indirect Symbol Table"},
    {.command = 0x0b, .position = 56, .unit = 8, .name = "Relocations"},
    {.command = 0x0b, .position = 64, .unit = 8, .name = "Relocations"},
    {.command = 0x1d, .position = 0, .unit = 1, .name = SIGNATURE_REGION},
    {.command = 0x1e, .position = 0, .unit = 1, .name = "Segment Split Info"},
    {.command = 0x22, .position = 0, .unit = 1, .name = "Rebase Info"},
    {.command = 0x22, .position = 8, .unit = 1, .name = "Binding Info"},
    {.command = 0x22, .position = 16, .unit = 1, .name = "Weak Binding Info"},
    {.command = 0x22, .position = 24, .unit = 1, .name = "Lazy Binding Info"},
    {.command = 0x22, .position = 32, .unit = 1, .name = "Export Info"},
    {.command = 0x26, .position = 0, .unit = 1, .name = "Function Start Addresses"},
    {.command = 0x29, .position = 0, .unit = 1, .name = "Table of Non-instructions"},
    {.command = 0x2e, .position = 0, .unit = 1, .name = "Optimization Hints"},
    {.command = 0x33, .position = 0, .unit = 1, .name = "Export Info"},
    {.command = 0x34, .position = 0, .unit = 1, .name = "Chained Fixups"},
};

enum { MOST_SECTIONS = 256 };

struct macho {
    struct bytes contents;
    size_t word; /* 4 or 8 */
    uint32_t processor, subtype;
    struct bytes uuid;
    struct cursor symbols;
    struct bytes strings;
    uint32_t section_count;
    uint32_t regions[MOST_SECTIONS]; /* by section number, from 1 */
    struct arena *arena;
};

static void read_section(struct macho *macho, struct cursor *cursor, bool segment_in_file,
                         struct image *image)
{
    enum {
        TYPE = 0xff,
        ZEROES = 1,
        LARGE_ZEROES = 0xc,
        THREAD_ZEROES = 0x12,
        SOME_CODE = 0x400,
        RELOCATION_SIZE = 8
    };
    struct bytes name = cursor_padded(cursor, 16);
    struct bytes segment = cursor_padded(cursor, 16);
    struct region region = {.name =
                                bytes_of(arena_format(macho->arena, "%.*s,%.*s",
                                                      BYTES_PRINT(segment), BYTES_PRINT(name)))};
    region.address = cursor_number(cursor, macho->word);
    region.memory_size = cursor_number(cursor, macho->word);
    region.offset = cursor_u32(cursor);
    cursor_u32(cursor);
    struct region relocations = {.name = BYTES("Relocations"), .offset = cursor_u32(cursor)};
    relocations.file_size = (uint64_t)cursor_u32(cursor) * RELOCATION_SIZE;
    uint32_t flags = cursor_u32(cursor);
    cursor_take(cursor, macho->word + 4);
    bool zeroes = (flags & TYPE) == ZEROES || (flags & TYPE) == LARGE_ZEROES ||
                  (flags & TYPE) == THREAD_ZEROES;
    region.file_size = zeroes || !segment_in_file || region.offset == 0 ? 0 : region.memory_size;
    region.is_code = flags & SOME_CODE;
    region.is_writable = bytes_has_prefix(segment, "__DATA");
    if (macho->section_count + 1 < MOST_SECTIONS)
        macho->regions[++macho->section_count] = image->regions.count;
    VECTOR_PUSH(image->regions, region);
    if (relocations.file_size)
        VECTOR_PUSH(image->regions, relocations);
}

static bool read_segment(struct macho *macho, struct cursor command, struct image *image)
{
    cursor_take(&command, 16 + 2 * macho->word);
    uint64_t offset = cursor_number(&command, macho->word);
    uint64_t size = cursor_number(&command, macho->word);
    cursor_u64(&command);
    uint32_t count = cursor_u32(&command);
    cursor_u32(&command);
    for (; count > 0 && !command.failed; count--)
        read_section(macho, &command, size > 0, image);
    return !command.failed && (size == 0 || !cursor_within(macho->contents, offset, size).failed);
}

static void read_link_parts(struct macho *macho, uint32_t type, struct bytes command,
                            struct image *image)
{
    for (const struct link_part *part = link_parts; part < link_parts + COUNT_OF(link_parts);
         part++) {
        if (part->command != type)
            continue;
        struct cursor fields = cursor_at(command, part->position);
        struct region region = {.name = bytes_of(part->name), .offset = cursor_u32(&fields)};
        region.memory_size = region.file_size =
            cursor_u32(&fields) * (uint64_t)(part->unit ? part->unit : 8 + macho->word);
        VECTOR_PUSH(image->regions, region);
        if (type == SYMBOL_TABLE && part->unit)
            macho->strings = cursor_within(macho->contents, region.offset, region.file_size).rest;
        else if (type == SYMBOL_TABLE)
            macho->symbols = cursor_within(macho->contents, region.offset, region.file_size);
    }
}

static bool read_commands(struct macho *macho, struct image *image)
{
    struct cursor cursor = cursor_at(macho->contents, 0);
    uint32_t magic = cursor_u32(&cursor);
    macho->word = magic == MAGIC_64 ? 8 : 4;
    macho->processor = cursor_u32(&cursor);
    macho->subtype = cursor_u32(&cursor);
    cursor_u32(&cursor);
    uint32_t count = cursor_u32(&cursor);
    uint32_t size = cursor_u32(&cursor);
    cursor_take(&cursor, macho->word);
    struct cursor commands = cursor_part(&cursor, size);
    uint64_t header_size = macho->contents.size - cursor.rest.size;
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[Mach-O Headers]"),
                                                .file_size = header_size,
                                                .memory_size = header_size});
    for (; count > 0 && !commands.failed; count--) {
        uint32_t type = cursor_u32(&commands) & REQUIRED_BY_DYLD;
        struct cursor command = cursor_part(&commands, (uint64_t)cursor_u32(&commands) - 8);
        if ((type == SEGMENT_32 || type == SEGMENT_64) && !read_segment(macho, command, image))
            return false;
        if (type == UUID)
            macho->uuid = command.rest;
        read_link_parts(macho, type, command.rest, image);
    }
    return !commands.failed && (magic == MAGIC_32 || magic == MAGIC_64);
}

/* A .dSYM has the same sections as its binary, with the same numbers. */
static void add_symbols(struct image *image, const struct macho *macho, const struct macho *source)
{
    enum { DEBUGGING = 0xe0, TYPE = 0x0e, IN_SECTION = 0x0e };
    struct cursor entries = source->symbols;
    while (cursor_more(&entries)) {
        struct bytes name = string_at(source->strings, cursor_u32(&entries));
        uint8_t type = cursor_u8(&entries);
        uint8_t section = cursor_u8(&entries);
        cursor_u16(&entries);
        uint64_t address = cursor_number(&entries, source->word);
        if (type & DEBUGGING || (type & TYPE) != IN_SECTION || section == 0 ||
            section > macho->section_count || name.size == 0 || bytes_has_prefix(name, "ltmp"))
            continue;
        uint32_t region = macho->regions[section];
        VECTOR_PUSH(image->symbols,
                    (struct symbol){name, region, address - image->regions.at[region].address, 0});
    }
}

static bool fetch_symbols(const struct image *file, const struct macho *macho, struct error *error)
{
    return image_need_part(file, macho->symbols.rest, error) &&
           image_need_part(file, macho->strings, error);
}

static bool read_debug_file(struct image *image, const void *format, const struct debug_file *file,
                            struct error *error)
{
    enum { COMMANDS = 1 << 16 };
    const struct macho *macho = format;
    struct macho debug = {
        .contents = universal_slice(file->image.contents, macho->processor, macho->subtype),
        .arena = macho->arena};
    if (!image_need_part(&file->image, bytes_take(debug.contents, COMMANDS), error))
        return false;
    struct image unused = {0};
    bool matches = read_commands(&debug, &unused) && bytes_equal(debug.uuid, macho->uuid);
    image_free(&unused);
    if (matches && !fetch_symbols(&file->image, &debug, error))
        return false;
    if (matches)
        add_symbols(image, macho, &debug);
    return debug_file_judge(image, file, matches, error);
}

/* A symbol has no size, and `strip -x` takes away the neighbour that ended it. Functions' starts
 * are listed apart, but nothing then says where a symbol for data ends, so those are dropped. */
static void end_symbols_at_functions(struct image *image)
{
    const struct region *list = image_find_region(image, "Function Start Addresses");
    struct cursor steps = cursor_at(list ? region_contents(image, list) : BYTES(""), 0);
    struct map named = {0};
    uint32_t count = image->symbols.count;
    for (uint32_t i = 0; i < count; i++)
        if (image->regions.at[image->symbols.at[i].region].is_code)
            map_add(&named, hash_join(image->symbols.at[i].region, image->symbols.at[i].offset), i);
    for (uint64_t offset = 0, step; (step = cursor_leb128(&steps)) != 0;) {
        offset += step;
        const struct region *code = image_region_in_file(image, offset);
        if (!code || !code->is_code)
            continue;
        uint32_t region = (uint32_t)(code - image->regions.at);
        uint64_t start = offset - code->offset;
        /* Thumb code is listed at an odd address. */
        if (map_get(&named, hash_join(region, start)) == MAP_NONE &&
            map_get(&named, hash_join(region, start & ~(uint64_t)1)) == MAP_NONE)
            VECTOR_PUSH(image->symbols,
                        (struct symbol){.name = BYTES(""), .region = region, .offset = start});
    }
    /* One library that came without its local symbols does not make the whole file stripped. */
    bool is_stripped = image->symbols.count - count > named.count / 10;
    for (uint32_t i = 0; is_stripped && i < count; i++)
        if (!image->regions.at[image->symbols.at[i].region].is_code)
            image->symbols.at[i].name.size = 0;
    map_free(&named);
}

bool macho_read(struct image *image, struct error *error)
{
    enum { X64 = 0x1000007, ARM64 = 0x100000c };
    struct macho macho = {.contents = image->contents, .arena = &image->arena};
    image->underscored = true;
    image->format = FORMAT_MACHO;
    if (!read_commands(&macho, image))
        return error_set(
            error, "the Mach-O file is cut short or damaged: its load commands do not fit it");
    image->processor = macho.processor == X64     ? PROCESSOR_X64
                       : macho.processor == ARM64 ? PROCESSOR_ARM64
                                                  : PROCESSOR_OTHER;
    if (!image->load)
        return true;
    if (!fetch_symbols(image, &macho, error))
        return false;
    add_symbols(image, &macho, &macho);
    if (!debug_file_read(image, dsym_paths(image->load, macho.arena), read_debug_file, &macho,
                         error))
        return false;
    if (!image->wants_details)
        end_symbols_at_functions(image);
    return true;
}

struct bytes macho_uuid(struct bytes head)
{
    enum { COUNT_AT = 16, HEADER_32 = 28, HEADER_64 = 32, COMMAND_HEADER = 8 };
    struct cursor magic = cursor_at(head, 0);
    struct cursor count = cursor_at(head, COUNT_AT);
    struct cursor commands =
        cursor_at(head, cursor_u32(&magic) == MAGIC_64 ? HEADER_64 : HEADER_32);
    for (uint32_t left = macho_recognises(head) ? cursor_u32(&count) : 0;
         left > 0 && !commands.failed; left--) {
        uint32_t type = cursor_u32(&commands);
        struct cursor command =
            cursor_part(&commands, (uint64_t)cursor_u32(&commands) - COMMAND_HEADER);
        if (type == UUID)
            return command.rest;
    }
    return BYTES("");
}

bool macho_recognises(struct bytes head)
{
    struct cursor cursor = cursor_at(head, 0);
    return (cursor_u32(&cursor) | 1) == MAGIC_64;
}
