#include "loaders/formats/binary_loader.h"

#include "loaders/containers/archive.h"
#include "loaders/dotnet/managed_file.h"
#include "loaders/executable/lone_program.h"
#include "loaders/images/image_note.h"
#include "loaders/images/readers.h"
#include "loaders/images/unwind.h"
#include "loaders/precompiled/mono_image.h"
#include "loaders/precompiled/ready_to_run.h"
#include "loaders/symbols/native_symbol.h"
#include "loaders/symbols/owners.h"
#include "model/base/limits.h"

/* Of two names for one address, a sized one wins, and then the longer, which says more. */
static int compare_symbols(const void *first, const void *second)
{
    const struct symbol *a = first;
    const struct symbol *b = second;

    if (a->size != b->size || a->name.size != b->name.size)
        return a->size != b->size ? ORDER_OF(b->size, a->size)
                                  : ORDER_OF(b->name.size, a->name.size);
    return bytes_compare(a->name, b->name);
}

static void sort_symbols(struct image *image)
{
    uint32_t count = image->symbols.count;
    struct sort_entry *order = image_order_symbols(image);
    struct symbol *sorted = memory_resize(NULL, count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = image->symbols.at[order[i].value];
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && order[end].major == order[start].major &&
               order[end].minor == order[start].minor)
            end++;
        if (end - start > 1)
            qsort(sorted + start, end - start, sizeof *sorted, compare_symbols);
    }
    free(order);
    free(image->symbols.at);
    image->symbols.at = sorted;
    image->symbols.capacity = count;
}

struct section {
    entity_id raw;
    enum area area;
};

static void add_item(struct build *build, struct section section, struct bytes name, uint64_t size)
{
    if (size == 0)
        return;
    entity_id raw =
        name.size ? build_add(build, entity_named(section.raw, KIND_SYMBOL, name)) : section.raw;
    struct item *item = build_add_item(build, raw, ROLE_UNNAMED, (int64_t)size);
    item->raw = raw;
    item->area = section.area;
    item_set_symbol(item, name);
}

/* Adds a region's symbols, from `next` on, and returns where the next region's begin. */
static uint32_t add_region(const struct image *image, uint32_t index, uint32_t next)
{
    struct build *build = image->load->build;
    const struct region *region = &image->regions.at[index];
    const struct symbol *symbols = image->symbols.at;
    bool in_memory = build->origin->memory_sizes && !(build->traits & BUILD_BUNDLE);
    uint64_t size = in_memory ? region->memory_size : region->file_size;
    struct section section = {
        build_intern(build, entity_named(image->load->parent, KIND_SECTION, region->name)),
        region_area(region)};
    uint64_t reached = 0;
    uint64_t named = 0;
    while (next < image->symbols.count && symbols[next].region == index) {
        struct symbol symbol = symbols[next];
        if (next + MAP_LOOKAHEAD < image->symbols.count)
            bytes_expect(symbols[next + MAP_LOOKAHEAD].name);
        while (next < image->symbols.count && symbols[next].region == index &&
               symbols[next].offset == symbol.offset)
            next++;
        if (symbol.offset < reached || symbol.offset >= size)
            continue;
        bool has_next = next < image->symbols.count && symbols[next].region == index &&
                        symbols[next].offset < size;
        uint64_t room = (has_next && !symbol.size ? symbols[next].offset : size) - symbol.offset;
        uint64_t own = symbol.size && symbol.size < room ? symbol.size : room;
        reached = symbol.offset + own;
        if (own == 0 || symbol.name.size == 0)
            continue;
        add_item(build, section,
                 native_symbol_demangle(symbol.name, image->underscored, build->arena), own);
        if (symbol.offset < region->file_size)
            VECTOR_LAST(build->items).offset =
                (uint32_t)(image->load->start + region->offset + symbol.offset);
        named += own;
    }
    add_item(build, section, BYTES(""), size - named);
    return next;
}

static bool names_are_in_proportion(const struct image *image, struct error *error)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < image->symbols.count; i++)
        total += image->symbols.at[i].name.size;
    for (uint32_t i = 0; i < image->regions.count; i++)
        total += image->regions.at[i].name.size;
    return total / LIMIT_NAME_GROWTH <= image->contents.size + LIMIT_NAME_SIZE ||
           error_set(error, "the file is damaged: its names are out of all proportion to its size");
}

/* Gives the last item, a table of one assembly's image, a raw row below its section's. */
static void keep_in_section(const struct image *image, const struct region *region)
{
    struct build *build = image->load->build;
    entity_id table = VECTOR_LAST(build->items).entity;
    const char *name = arena_format(
        build->arena, "%.*s %.*s",
        BYTES_PRINT(entity_text(build_entity(build, build_ancestor(build, table, KIND_ASSEMBLY)))),
        BYTES_PRINT(entity_text(build_entity(build, table))));
    entity_id section =
        build_intern(build, entity_named(image->load->parent, KIND_SECTION, region->name));
    entity_id raw = build_intern(build, entity_named(section, KIND_SYMBOL, bytes_of(name)));
    VECTOR_LAST(build->items).raw = raw;
}

/* Moves each piece's bytes out of the item for its region's unnamed bytes, which `rests` has by
 * region. A piece that runs past the end of its region is cut there. */
static void carve_pieces(const struct image *image, const item_id *rests, const pieces *all)
{
    struct map carved = {0};
    const struct region *data =
        image->segments.count ? image_find_region(image, WASM_DATA_REGION) : NULL;
    for (const struct piece *piece = all->at; piece && piece < all->at + all->count; piece++) {
        const struct region *region = data ? data : image_region_at(image, piece->address);
        item_id rest = region ? rests[region - image->regions.at] : NO_ITEM;
        if (rest == NO_ITEM || piece->address - region->address >= region->file_size)
            continue;
        uint64_t offset = piece->address - region->address;
        struct piece within = *piece;
        if (within.size > region->file_size - offset)
            within.size = region->file_size - offset;
        uint32_t count = image->load->build->items.count;
        pieces_carve(image->load->build, rest, &within,
                     (uint32_t)(image->load->start + region->offset + offset), &carved);
        if (data && image->load->build->items.count > count)
            keep_in_section(image, data);
    }
    map_free(&carved);
}

/* Adds an item for each symbol and for the rest of each region, and gives them owners. */
static bool add_symbols(struct image *image, image_reader *reader, struct error *error)
{
    const struct load *load = image->load;
    struct build *build = load->build;
    item_id first = (item_id)build->items.count;
    unwind_add_symbols(image);
    if (!names_are_in_proportion(image, error))
        return false;
    sort_symbols(image);
    VECTOR_RESERVE(build->items, (size_t)image->symbols.count + image->regions.count);
    VECTOR_RESERVE(build->entities, 2 * (size_t)image->symbols.count);
    item_id *rests = memory_none(image->regions.count, sizeof *rests);
    for (uint32_t index = 0, next = 0; index < image->regions.count; index++) {
        uint32_t count = build->items.count;
        next = add_region(image, index, next);
        if (build->items.count > count && !VECTOR_LAST(build->items).symbol_size)
            rests[index] = (item_id)(build->items.count - 1);
    }
    pieces found = {0};
    bool loaded = (reader == windows_read ? composite_read(load, &found, error)
                                          : mono_image_read(image, &found, error)) &&
                  owners_assign(load, first, found.count > 0, error);
    if (loaded && image->segments.count && image->symbols.count)
        mono_wasm_read_tables(image, &found);
    if (loaded)
        carve_pieces(image, rests, &found);
    free(found.at);
    free(rests);
    return loaded;
}

bool binary_load(const struct load *load, image_reader *reader, struct error *error)
{
    struct build *build = load->build;
    struct image image = {.contents = load->contents, .load = load, .names = build->arena};
    item_id first = (item_id)build->items.count;
    build->traits |= BUILD_SECTIONS | BUILD_RAW_ROWS;
    if (build->origin->memory_sizes && !(build->traits & BUILD_BUNDLE))
        build->traits |= BUILD_MEMORY_SIZES;
    bool loaded = image_read(&image, reader, error) &&
                  (lone_program_load(&image, reader) || add_symbols(&image, reader, error));
    if (load->parent == NO_ENTITY)
        build->platform = image_platform(&image);
    if (loaded && image.processor != PROCESSOR_OTHER)
        image_note_add(load, reader, first);
    image_free(&image);
    return loaded;
}

static bool load_elf(const struct load *load, struct error *error)
{
    return binary_load(load, elf_read, error);
}

static bool load_macho(const struct load *load, struct error *error)
{
    return binary_load(load, macho_read, error);
}

static bool load_wasm(const struct load *load, struct error *error)
{
    const struct module *ignored = NULL;
    return managed_file_is(load->contents) ? managed_file_load(load, &ignored, error)
                                           : binary_load(load, wasm_read, error);
}

static bool load_universal(const struct load *load, struct error *error)
{
    struct build *build = load->build;
    struct slice slices[MOST_SLICES];
    uint32_t count = universal_slices(load->contents, slices);
    size_t rest = load->contents.size;
    if (!universal_check(load->contents, slices, count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        rest -= slices[i].contents.rest.size;
        struct load thin = {.build = build,
                            .file = load->file,
                            .contents = slices[i].contents.rest,
                            .start = load_offset(load, slices[i].contents.rest.at),
                            .parent = build_group(build, load->parent,
                                                  universal_slice_name(slices[i], build->arena))};
        /* Inside a bundle, a static library is not opened. */
        if (bytes_has_prefix(thin.contents, LIBRARY_MAGIC))
            build_add_item(build, thin.parent, ROLE_UNNAMED, (int64_t)thin.contents.size);
        else if (!binary_load(&thin, macho_read, error))
            return false;
    }
    if (!(build->traits & BUILD_MEMORY_SIZES)) {
        entity_id header =
            build_intern(build, entity_named(load->parent, KIND_SECTION,
                                             BYTES("[Universal header and padding]")));
        struct item *item = build_add_item(build, header, ROLE_UNNAMED, (int64_t)rest);
        item->raw = header;
        item->area = AREA_PADDING;
    }
    return true;
}

const struct loader elf_loader = {
    .recognises = elf_recognises, .load = load_elf, .read_image = elf_read, .in_bundles = true};
const struct loader macho_loader = {.recognises = macho_recognises,
                                    .load = load_macho,
                                    .read_image = macho_read,
                                    .in_bundles = true};
const struct loader universal_loader = {
    .recognises = universal_recognises, .load = load_universal, .in_bundles = true};
const struct loader wasm_loader = {
    .recognises = wasm_recognises, .load = load_wasm, .in_bundles = true};
