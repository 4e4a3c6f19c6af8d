#include "loaders/images/unwind.h"

#include "loaders/bytes/cursor.h"

struct table {
    const struct region *region;
    uint32_t index;
    struct bytes contents;
};

static struct table find_table(const struct image *image, const char *name)
{
    const struct region *region = image_find_region(image, name);
    if (!region)
        return (struct table){.contents = BYTES("")};
    return (struct table){.region = region,
                          .index = (uint32_t)(region - image->regions.at),
                          .contents = region_contents(image, region)};
}

static uint32_t offset_in(struct table table, struct cursor cursor)
{
    return (uint32_t)(cursor.rest.at - table.contents.at);
}

/* Takes a record of `size` bytes that begins at `start`. */
static void add_record(unwind_records *records, struct table table, struct cursor start,
                       uint32_t size, uint64_t function)
{
    VECTOR_PUSH(*records, (struct unwind_record){.function = function,
                                                 .region = table.index,
                                                 .offset = offset_in(table, start),
                                                 .size = size});
}

static uint64_t read_offset(struct cursor *cursor)
{
    return (uint64_t)(int64_t)(int32_t)cursor_u32(cursor);
}

/* A description begins with its function's distance from there. That takes four bytes or eight,
 * and either way the first four have it. */
static bool read_descriptions(struct table frames, unwind_records *records)
{
    struct cursor cursor = cursor_at(frames.contents, 0);
    while (cursor_more(&cursor)) {
        struct cursor start = cursor;
        uint32_t size = cursor_u32(&cursor);
        struct cursor record = cursor_part(&cursor, size);
        if (cursor_u32(&record) == 0)
            continue;
        uint64_t function = frames.region->address + offset_in(frames, record);
        function += read_offset(&record);
        add_record(records, frames, start, sizeof size + size, function);
    }
    return !cursor.failed;
}

static bool read_index(struct table index, unwind_records *records)
{
    enum { USUAL_ENCODINGS = 0x3b031b01, ENTRY_SIZE = 8 };
    struct cursor cursor = cursor_at(index.contents, 0);
    if (cursor_u32(&cursor) != USUAL_ENCODINGS)
        return true;
    cursor_u64(&cursor);
    while (cursor_more(&cursor)) {
        struct cursor entry = cursor_part(&cursor, ENTRY_SIZE);
        struct cursor start = entry;
        add_record(records, index, start, ENTRY_SIZE, index.region->address + read_offset(&entry));
    }
    return !cursor.failed;
}

bool unwind_read_frames(const struct image *image, unwind_records *records)
{
    uint32_t count = records->count;
    bool read = read_descriptions(find_table(image, "eh_frame"), records) &&
                read_index(find_table(image, ".eh_frame_hdr"), records);
    records->count = read ? records->count : count;
    return read;
}

/* Functions are given by their distance from the start of the image, which is `base`. */
static bool read_page(struct table table, uint64_t base, uint32_t first_function, uint32_t offset,
                      unwind_records *records)
{
    enum { REGULAR = 2, COMPRESSED = 3, FUNCTION_MASK = 0xffffff };
    struct cursor header = cursor_at(table.contents, offset);
    uint32_t kind = cursor_u32(&header);
    struct cursor entries = cursor_at(table.contents, (uint64_t)offset + cursor_u16(&header));
    uint32_t size = kind == REGULAR ? 8 : 4;
    for (uint32_t count = cursor_u16(&header); count > 0 && !entries.failed; count--) {
        struct cursor entry = cursor_part(&entries, size);
        struct cursor start = entry;
        uint32_t word = cursor_u32(&entry);
        add_record(records, table, start, size,
                   base + (kind == REGULAR ? word : first_function + (word & FUNCTION_MASK)));
    }
    return (kind == REGULAR || kind == COMPRESSED) && !header.failed && !entries.failed;
}

static bool read_compact(struct table table, unwind_records *records)
{
    enum { INDEX_FIELD = 20, HANDLER_SIZE = 8 };
    uint64_t base = table.region->address - table.region->offset;
    size_t most = records->count + table.contents.size / 4;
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
        if (records->count > most || (page && !read_page(table, base, function, page, records)))
            return false;
    }
    struct cursor handlers =
        cursor_within(table.contents, first_handler, last_handler - first_handler);
    while (cursor_more(&handlers)) {
        struct cursor entry = cursor_part(&handlers, HANDLER_SIZE);
        struct cursor start = entry;
        add_record(records, table, start, HANDLER_SIZE, base + cursor_u32(&entry));
    }
    return !header.failed && !index.failed && !handlers.failed;
}

bool unwind_read_compact(const struct image *image, unwind_records *records)
{
    uint32_t count = records->count;
    struct table table = find_table(image, "__unwind_info");
    bool read = table.contents.size == 0 || read_compact(table, records);
    records->count = read ? records->count : count;
    return read;
}
