#include "loaders/layers/executable.h"

#include "loaders/containers/container.h"
#include "loaders/formats/loader.h"

/* The groups of sections that hold what an mstat lists. */
enum pool { POOL_MANAGED, POOL_CODE, POOL_GC_INFO, POOL_DATA, POOLS };

struct ledger {
    int64_t sizes[POOLS];  /* in the binary */
    int64_t claims[POOLS]; /* by the mstat */
    int64_t methods, gc_info;
};

/* POOLS for a section that the managed compiler does not write to. */
static enum pool pool_of(const struct region *region)
{
    static const char *const code[] = {".text", "__TEXT,__text", NULL};
    static const char *const data[] = {
        ".rodata",        ".rdata",     ".data",    "__TEXT,__const", "__DATA,__data",
        "__DATA,__const", "*__modules", ".modules", ".xdata",         NULL};
    if (region_area(region) == AREA_MANAGED_CODE)
        return POOL_MANAGED;
    if (bytes_has_suffix(region->name, ".dotnet_eh_table"))
        return POOL_GC_INFO;
    return bytes_match_any(region->name, code)   ? POOL_CODE
           : bytes_match_any(region->name, data) ? POOL_DATA
                                                 : POOLS;
}

static enum pool pool_of_blob(const struct build *build, const struct item *item)
{
    static const char *const stubs[] = {"ReadyToRunHelper", "ReadyToRunGenericLookup*",
                                        "Tentative*",       "AddressTakenMethod",
                                        "JumpStub",         NULL};
    const struct item *blob = item->whole == NO_ITEM ? item : build_item(build, item->whole);
    struct bytes kind = entity_text(build_entity(build, blob->entity));
    return bytes_is(kind, "UnboxingStub") ? POOL_MANAGED
           : bytes_match_any(kind, stubs) ? POOL_CODE
                                          : POOL_DATA;
}

static struct ledger balance(const struct build *build, const struct image *image)
{
    struct ledger ledger = {0};
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (pool_of(&image->regions.at[i]) != POOLS)
            ledger.sizes[pool_of(&image->regions.at[i])] += (int64_t)image->regions.at[i].file_size;
    /* A linker may have merged managed code into the rest. */
    enum pool managed = ledger.sizes[POOL_MANAGED] ? POOL_MANAGED : POOL_CODE;

    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        enum pool pool = item->role == ROLE_METHOD ? POOL_MANAGED
                         : item->role == ROLE_BLOB ? pool_of_blob(build, item)
                                                   : POOL_DATA;
        if (item->flags & ITEM_MEMORY_ONLY)
            continue;
        ledger.methods += pool == POOL_MANAGED && item->size;
        ledger.claims[pool == POOL_MANAGED ? managed : pool] +=
            item->size - item->gc_info - item->eh_info;
        ledger.gc_info += item->gc_info;
        ledger.claims[POOL_DATA] += item->eh_info;
    }
    /* Methods with equal GC info share one copy, so the file can hold less than the mstat lists.
     * Windows keeps it with the data. */
    enum pool pool = ledger.sizes[POOL_GC_INFO] ? POOL_GC_INFO : POOL_DATA;
    int64_t room = ledger.sizes[pool] - ledger.claims[pool];
    if (room >= 0 && room < ledger.gc_info)
        ledger.gc_info = room;
    ledger.claims[pool] += ledger.gc_info;
    return ledger;
}

/* Each method is aligned to at most 32 bytes, so more padding than that means more methods. */
static bool is_plausible(const struct ledger *ledger)
{
    enum { WIDEST_ALIGNMENT = 32 };
    for (enum pool pool = 0; pool < POOLS; pool++)
        if (ledger->claims[pool] > ledger->sizes[pool])
            return false;
    return ledger->sizes[POOL_MANAGED] - ledger->claims[POOL_MANAGED] <=
           WIDEST_ALIGNMENT * ledger->methods;
}

static void add_rest(struct build *build, struct bytes name, enum area area, int64_t size)
{
    if (size == 0)
        return;
    struct item *item =
        build_add_item(build, build_intern(build, entity_named(NO_ENTITY, KIND_SECTION, name)),
                       ROLE_UNNAMED, size);
    item->area = area;
    item->flags = ITEM_FILE_ONLY;
}

static void add_all_rest(struct build *build, const struct image *image,
                         const struct ledger *ledger)
{
    static const struct {
        const char *name;
        enum area area;
    } leftovers[POOLS] = {
        [POOL_MANAGED] = {.name = "Between methods", .area = AREA_PADDING},
        [POOL_CODE] = {.name = "Native code", .area = AREA_NATIVE_CODE},
        [POOL_GC_INFO] = {.name = "Managed unwind headers", .area = AREA_UNWIND},
        [POOL_DATA] = {.name = "Data that the mstat does not list: the runtime's, and alignment",
                       .area = AREA_UNEXPLAINED},
    };
    add_rest(build, BYTES("GC info of all methods"), AREA_MSTAT, ledger->gc_info);
    for (enum pool pool = 0; pool < POOLS; pool++) {
        bool merged = pool == POOL_CODE && ledger->sizes[POOL_MANAGED] == 0;
        add_rest(
            build,
            bytes_of(merged ? "Native code, and padding between methods" : leftovers[pool].name),
            leftovers[pool].area, ledger->sizes[pool] - ledger->claims[pool]);
    }
    for (uint32_t i = 0; i < image->regions.count; i++) {
        const struct region *region = &image->regions.at[i];
        enum area area = region_area(region);
        if (pool_of(region) == POOLS)
            add_rest(build, region->name,
                     area == AREA_CODE || area == AREA_DATA ? AREA_NATIVE_CODE : area,
                     (int64_t)region->file_size);
    }
}

static image_reader *reader_for(const struct file *file, struct error *error)
{
    const struct loader *loader = loader_find(file, error);
    image_reader *reader = loader ? loader->read_image : NULL;
    if (!reader)
        error_format(error, "%s is not an ELF, PE or single-processor Mach-O binary", file->path);
    return reader;
}

bool executable_add(struct build *build, const struct file *file, struct error *error)
{
    struct image image = {0};
    file = container_unpack(file, &image.arena, error);
    image_reader *reader = file ? reader_for(file, error) : NULL;
    bool read = reader && image_open(&image, file, error) &&
                (image_read(&image, reader, error) || error_within(error, file->path));
    struct ledger ledger = read ? balance(build, &image) : (struct ledger){0};
    read = read && (is_plausible(&ledger) ||
                    error_set(error, "%s is from another build: its sections do not fit the mstat",
                              file->path));
    if (read) {
        add_all_rest(build, &image, &ledger);
        build->binary_size = (int64_t)image.contents.size;
        build->traits |= BUILD_ACCOUNTED;
    }
    image_free(&image);
    return read;
}
