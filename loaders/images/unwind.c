#include "loaders/images/unwind.h"

struct unwind_table {
    struct image *image;
    const struct region *region; /* NULL if the image has no such table */
    struct bytes contents;
};

static struct unwind_table find_table(struct image *image, const char *name)
{
    const struct region *region = image_find_region(image, name);
    return (struct unwind_table){.image = image,
                                 .region = region,
                                 .contents = region ? region_contents(image, region) : BYTES("")};
}

/* The pointer is good until the next is added. */
static struct unwind_record *add_record(struct unwind_table table, const char *start, uint32_t size,
                                        uint64_t function)
{
    VECTOR_PUSH(table.image->unwinding,
                (struct unwind_record){.function = function,
                                       .region = (uint32_t)(table.region - table.image->regions.at),
                                       .offset = (uint32_t)(start - table.contents.at),
                                       .size = size});
    return &VECTOR_LAST(table.image->unwinding);
}

/* Adds entries of `size` bytes. Each begins with a word, whose bits in `mask` are its function's
 * distance from `base`. */
static bool add_entries(struct unwind_table table, struct cursor entries, uint32_t size,
                        uint64_t base, uint32_t mask)
{
    while (cursor_more(&entries)) {
        struct cursor entry = cursor_part(&entries, size);
        const char *start = entry.rest.at;
        add_record(table, start, size, base + (uint64_t)(int32_t)(cursor_u32(&entry) & mask));
    }
    return !entries.failed;
}

/* A description begins with its function's distance from there. That takes four bytes or eight,
 * and either way the first four have it. Where it takes four, as in ELF, the function's length
 * follows, and then the size and place of the language's data. */
static bool read_descriptions(struct unwind_table frames)
{
    enum { DATA_FIELD = 9 };
    struct cursor cursor = cursor_at(frames.contents, 0);
    while (cursor_more(&cursor)) {
        const char *start = cursor.rest.at;
        uint32_t size = cursor_u32(&cursor);
        struct cursor record = cursor_part(&cursor, size);
        if (cursor_u32(&record) == 0)
            continue;
        uint64_t here = frames.region->address + (uint64_t)(record.rest.at - frames.contents.at);
        struct unwind_record *added = add_record(frames, start, sizeof size + size,
                                                 here + (uint64_t)(int32_t)cursor_u32(&record));
        if (frames.image->underscored)
            continue;
        added->length = cursor_u32(&record);
        if (cursor_u8(&record) == sizeof(int32_t))
            added->language_data = here + DATA_FIELD + (uint64_t)(int32_t)cursor_u32(&record);
    }
    return !cursor.failed;
}

/* Reads DWARF's frame descriptions, and their entries in an ELF file's index. */
static bool read_frames(struct unwind_table frames)
{
    enum { USUAL_ENCODINGS = 0x3b031b01, ENTRY_SIZE = 8 };
    struct unwind_table index = find_table(frames.image, ".eh_frame_hdr");
    struct cursor cursor = cursor_at(index.contents, 0);
    bool has_index = cursor_u32(&cursor) == USUAL_ENCODINGS;
    cursor_u64(&cursor);
    return read_descriptions(frames) &&
           (!has_index ||
            add_entries(index, cursor, ENTRY_SIZE, index.region->address, UINT32_MAX));
}

/* `base` is the start of the image. A compressed page counts from its first function instead. */
static bool read_page(struct unwind_table table, uint64_t base, uint32_t first_function,
                      uint32_t offset)
{
    enum { REGULAR = 2, COMPRESSED = 3, FUNCTION_MASK = 0xffffff };
    struct cursor header = cursor_at(table.contents, offset);
    uint32_t kind = cursor_u32(&header);
    uint32_t size = kind == REGULAR ? 8 : 4;
    uint64_t start = (uint64_t)offset + cursor_u16(&header);
    struct cursor entries =
        cursor_within(table.contents, start, (uint64_t)cursor_u16(&header) * size);
    if (header.failed)
        return false;
    if (kind == REGULAR)
        return add_entries(table, entries, size, base, UINT32_MAX);
    return kind == COMPRESSED &&
           add_entries(table, entries, size, base + first_function, FUNCTION_MASK);
}

/* Reads Mach-O's compact encodings: an index of pages of functions, and their handlers. */
static bool read_compact(struct unwind_table table)
{
    enum { INDEX_FIELD = 20, HANDLER_SIZE = 8 };
    if (table.contents.size == 0)
        return true;
    uint64_t base = table.region->address - table.region->offset;
    size_t most = table.image->unwinding.count + table.contents.size / 4;
    struct cursor header = cursor_at(table.contents, INDEX_FIELD);
    struct cursor index = cursor_at(table.contents, cursor_u32(&header));
    uint32_t count = cursor_u32(&header);
    uint32_t first_handler = 0;
    uint32_t last_handler = 0;
    for (uint32_t i = 0; i < count && !index.failed; i++) {
        uint32_t function = cursor_u32(&index);
        uint32_t page = cursor_u32(&index);
        last_handler = cursor_u32(&index);
        first_handler = i ? first_handler : last_handler;
        if (table.image->unwinding.count > most ||
            (page && !read_page(table, base, function, page)))
            return false;
    }
    struct cursor handlers =
        cursor_within(table.contents, first_handler, last_handler - first_handler);
    while (cursor_more(&handlers)) {
        const char *start = handlers.rest.at;
        struct unwind_record *added =
            add_record(table, start, HANDLER_SIZE, base + cursor_u32(&handlers));
        added->language_data = base + cursor_u32(&handlers);
    }
    return !header.failed && !index.failed && !handlers.failed;
}

/* Windows' unwind data for x64 has a header, codes of two bytes, and perhaps a handler. */
static void read_x64_data(const struct image *image, struct unwind_record *record)
{
    enum { HAS_HANDLER = 3 << 3 };
    struct cursor data = image_cursor_at(image, record->system_data);
    bool has_handler = cursor_u16(&data) & HAS_HANDLER;
    uint32_t size = 4 + 2U * cursor_u8(&data);
    record->language_data = record->system_data + (has_handler ? (size + 3) / 4 * 4 + 4 : size);
}

/* For arm64 it has words: a header, one for each epilogue, the codes, and perhaps a handler. */
static void read_arm64_data(const struct image *image, struct unwind_record *record)
{
    struct cursor data = image_cursor_at(image, record->system_data);
    uint32_t header = cursor_u32(&data);
    bool is_extended = header >> 22 == 0;
    uint32_t counts = is_extended ? cursor_u32(&data) : 0;
    uint32_t epilogues = is_extended ? counts & 0xffff : header >> 22 & 31;
    uint32_t codes = is_extended ? counts >> 16 & 0xff : header >> 27;
    uint64_t words =
        1U + is_extended + (header >> 21 & 1 ? 0 : epilogues) + codes + (header >> 20 & 1);
    record->length = (header & 0x3ffff) * 4;
    record->language_data = record->system_data + 4 * words;
}

/* Reads Windows' table of functions. An entry for arm64 has no end, and may hold its unwind data in
 * place of that data's address. */
static bool read_functions(struct unwind_table table)
{
    bool is_x64 = table.image->processor == PROCESSOR_X64;
    struct cursor entries = cursor_at(table.contents, 0);
    while (cursor_more(&entries)) {
        const char *start = entries.rest.at;
        uint32_t function = cursor_u32(&entries);
        struct unwind_record *added = add_record(table, start, is_x64 ? 12 : 8, function);
        added->length = is_x64 ? cursor_u32(&entries) - function : 0;
        uint32_t data = cursor_u32(&entries);
        if (!is_x64 && data & 3)
            continue;
        added->system_data = data;
        (is_x64 ? read_x64_data : read_arm64_data)(table.image, added);
    }
    return !entries.failed;
}

void unwind_read(struct image *image, void (*note_damage)(struct build *build, const char *table))
{
    static const struct {
        const char *name;
        bool (*read)(struct unwind_table table);
    } formats[] = {{.name = "eh_frame", .read = read_frames},
                   {.name = "__unwind_info", .read = read_compact},
                   {.name = ".pdata", .read = read_functions}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        uint32_t count = image->unwinding.count;
        if (formats[i].read(find_table(image, formats[i].name)))
            continue;
        image->unwinding.count = count;
        if (note_damage)
            note_damage(image->load->build, formats[i].name);
    }
}

void unwind_add_symbols(struct image *image)
{
    if (!image_find_region(image, ".eh_frame_hdr"))
        return;
    unwind_read(image, NULL);
    struct map functions = {0}; /* from an address to the symbol there with the longest name */
    map_reserve(&functions, image->symbols.count);
    for (uint32_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        struct map_slot *slot = map_claim(&functions, hash_join(0, symbol_address(image, symbol)));
        if (slot->value == MAP_NONE || symbol->name.size > image->symbols.at[slot->value].name.size)
            slot->value = i;
    }
    for (uint32_t i = 0; i < image->unwinding.count; i++) {
        struct unwind_record record = image->unwinding.at[i];
        uint32_t function = map_get(&functions, hash_join(0, record.function));
        if (function == MAP_NONE)
            continue;
        struct bytes name = image->symbols.at[function].name;
        VECTOR_PUSH(image->symbols,
                    (struct symbol){name, record.region, record.offset, record.size});
    }
    map_free(&functions);
    free(image->unwinding.at);
    memset(&image->unwinding, 0, sizeof image->unwinding);
}
