/* WebAssembly's data has no symbols, so each Mono image is found by the shape of its header. */
#include "loaders/precompiled/mono_file_info.h"
#include "loaders/precompiled/mono_image.h"

/* The memory that the segments fill, in one run, since an optimiser cuts a segment wherever it has
 * some zeroes. Empty if they are out of order or far apart. The caller frees it. */
static struct bytes fill_memory(const struct image *image)
{
    enum { MOST_GROWTH = 16 };
    uint64_t size = 0;
    for (uint32_t i = 0; i < image->segments.count; i++) {
        const struct data_segment *segment = &image->segments.at[i];
        if (segment->address < size || segment->address / MOST_GROWTH > image->contents.size)
            return (struct bytes){0};
        size = segment->address + segment->contents.size;
    }
    char *memory = memory_zeroed(size, 1);
    for (uint32_t i = 0; i < image->segments.count; i++)
        memcpy(memory + image->segments.at[i].address, image->segments.at[i].contents.at,
               image->segments.at[i].contents.size);
    return (struct bytes){memory, size};
}

/* Where the Data section has the byte at `address`, or else the last that it has before that. */
static uint64_t offset_of(const struct image *image, uint32_t address)
{
    uint32_t low = 0;
    for (uint32_t high = image->segments.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(image->segments.at[middle].address <= address ? &low : &high) = middle;
    }
    const struct data_segment *segment = &image->segments.at[low];
    return segment->offset + bytes_take(segment->contents,
                                        address > segment->address ? address - segment->address : 0)
                                 .size;
}

static struct bytes read_text(struct bytes memory, uint32_t address)
{
    enum { LONGEST = 256 };
    return bytes_before(bytes_take(bytes_skip(memory, address), LONGEST), '\0');
}

/* An image's tables lie side by side, and its strings follow them. */
static void add_tables(const struct image *image, struct bytes name, const uint32_t *pointers,
                       pieces *found)
{
    struct build *build = image->load->build;
    entity_id group = build_group(
        build, build_assembly(build, image->load->parent, name, ENTITY_IMAGE), "Image tables");
    pieces tables = {0};
    for (unsigned i = BLOB; i <= IMAGE_NAME; i++) {
        if (!pointers[i])
            continue;
        const char *table = mono_table_names[i];
        VECTOR_PUSH(
            tables,
            (struct piece){.address = offset_of(image, pointers[i]),
                           .entity = table ? build_intern(build, entity_named(group, KIND_SYMBOL,
                                                                              bytes_of(table)))
                                           : NO_ENTITY,
                           .role = ROLE_MANAGED_DATA});
    }
    pieces_lay_out(&tables, offset_of(image, pointers[IMAGE_NAME]));
    for (uint32_t i = 0; i < tables.count; i++)
        VECTOR_PUSH(*found, tables.at[i]);
    free(tables.at);
}

void mono_wasm_read_tables(const struct image *image, pieces *found)
{
    enum { GUID_SIZE = 36 };
    struct bytes memory = fill_memory(image);
    for (struct cursor rest = cursor_at(memory, 0); cursor_more(&rest);) {
        uint32_t version = cursor_u32(&rest);
        struct cursor info = rest;
        if (version < EARLIEST_VERSION || version > LATEST_VERSION || cursor_u32(&info))
            continue;
        uint32_t pointers[POINTERS];
        for (size_t i = 0; i < POINTERS; i++)
            pointers[i] = cursor_u32(&info);
        struct bytes guid = read_text(memory, pointers[GUID]);
        struct bytes name = read_text(memory, pointers[IMAGE_NAME]);
        if (guid.size == GUID_SIZE && bytes_hex_digits(guid) == bytes_index(guid, '-') && name.size)
            add_tables(image, name, pointers, found);
    }
    free((void *)memory.at);
}
