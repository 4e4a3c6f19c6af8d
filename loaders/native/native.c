#include "loaders/native/native.h"

#include "loaders/symbols/owners.h"
#include "model/base/limits.h"

/* The C++ runtime's demangler, which has no header for C. */
char *cxa_demangle(const char *name, char *buffer, size_t *size, int *status) __asm__(
#ifdef __APPLE__
    "_"
#endif
    "__cxa_demangle");

static struct bytes demangled(const struct image *image, struct bytes name)
{
    enum { LONGEST = 2048 };
    struct bytes mangled = bytes_skip(name, image->underscored);
    if (!bytes_start(mangled, "_Z") || mangled.size > LONGEST)
        return name;
    struct arena *arena = image->load->build->arena;
    int status = 0;
    char *readable = cxa_demangle(arena_copy(arena, mangled).at, NULL, NULL, &status);
    if (readable)
        name = arena_copy(arena, bytes_take(bytes_of(readable), LIMIT_NAME_SIZE));
    free(readable);
    return name;
}

/* Of two names for one address, a sized one wins, and then the longer, which says more. */
static int compare_symbols(const void *first, const void *second)
{
    const struct symbol *a = first;
    const struct symbol *b = second;
    if (a->region != b->region || a->offset != b->offset)
        return a->region != b->region ? ORDER_OF(a->region, b->region)
                                      : ORDER_OF(a->offset, b->offset);
    if (a->size != b->size || a->name.size != b->name.size)
        return a->size != b->size ? ORDER_OF(b->size, a->size)
                                  : ORDER_OF(b->name.size, a->name.size);
    return bytes_compare(a->name, b->name);
}

struct section {
    entity_id place;
    enum area area;
};

static void add_item(struct build *build, struct section section, struct bytes name, uint64_t size)
{
    if (size == 0)
        return;
    entity_id place = name.size ? build_add(build, entity_named(section.place, KIND_SYMBOL, name))
                                : section.place;
    struct item *item = build_add_item(build, place, ROLE_UNNAMED, (int64_t)size);
    item->place = place;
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
        while (next < image->symbols.count && symbols[next].region == index &&
               symbols[next].offset == symbol.offset)
            next++;
        if (symbol.offset < reached || symbol.offset >= size)
            continue;
        bool has_next = next < image->symbols.count && symbols[next].region == index &&
                        symbols[next].offset < size;
        uint64_t room = (has_next && !symbol.size ? symbols[next].offset : size) - symbol.offset;
        uint64_t own = symbol.size && symbol.size < room ? symbol.size : room;
        add_item(build, section, demangled(image, symbol.name), own);
        reached = symbol.offset + own;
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

bool image_load(const struct load *load, image_reader *reader, struct error *error)
{
    struct build *build = load->build;
    struct image image = {.contents = load->contents, .load = load};
    item_id first = (item_id)build->items.count;
    bool loaded = image_read(&image, reader, error) && names_are_in_proportion(&image, error);
    VECTOR_SORT(image.symbols, compare_symbols);
    for (uint32_t index = 0, next = 0; loaded && index < image.regions.count; index++)
        next = add_region(&image, index, next);
    image_free(&image);
    build->traits |= BUILD_SECTIONS | BUILD_PLACES;
    if (build->origin->memory_sizes && !(build->traits & BUILD_BUNDLE))
        build->traits |= BUILD_MEMORY_SIZES;
    return loaded && owners_assign(load, first, error);
}
