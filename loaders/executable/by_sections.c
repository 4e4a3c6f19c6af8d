#include "loaders/executable/by_sections.h"

#include "loaders/dotnet/mstat.h"
#include "loaders/executable/rows.h"
#include "loaders/executable/runtime_tables.h"

/* The groups of sections that hold what an mstat lists. */
enum pool { POOL_MANAGED, POOL_CODE, POOL_GC_INFO, POOL_DATA, POOLS };

struct balance {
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

static struct balance find_balance(const struct build *build, const struct image *image)
{
    struct balance sums = {0};
    for (uint32_t i = 0; i < image->regions.count; i++)
        if (pool_of(&image->regions.at[i]) != POOLS)
            sums.sizes[pool_of(&image->regions.at[i])] += (int64_t)image->regions.at[i].file_size;
    /* A linker may have merged managed code into the rest. */
    enum pool managed = sums.sizes[POOL_MANAGED] ? POOL_MANAGED : POOL_CODE;

    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        enum pool pool = item->role == ROLE_METHOD ? POOL_MANAGED
                         : item->role == ROLE_BLOB ? pool_of_blob(build, item)
                                                   : POOL_DATA;
        if (item->flags & ITEM_MEMORY_ONLY || item->layer == LAYER_EXECUTABLE)
            continue;
        sums.methods += pool == POOL_MANAGED && item->size;
        sums.claims[pool == POOL_MANAGED ? managed : pool] +=
            item->size - item->gc_info - item->eh_info;
        sums.gc_info += item->gc_info;
        sums.claims[POOL_DATA] += item->eh_info;
    }
    /* Methods with equal GC info share one copy, so the file can hold less than the mstat lists.
     * Windows keeps it with the data. */
    enum pool pool = sums.sizes[POOL_GC_INFO] ? POOL_GC_INFO : POOL_DATA;
    int64_t room = sums.sizes[pool] - sums.claims[pool];
    if (room >= 0 && room < sums.gc_info)
        sums.gc_info = room;
    sums.claims[pool] += sums.gc_info;
    return sums;
}

/* Each method is aligned to at most 32 bytes, so more padding than that means more methods. */
bool by_sections_fits(const struct build *build, const struct image *image)
{
    enum { WIDEST_ALIGNMENT = 32 };
    struct balance sums = find_balance(build, image);
    for (enum pool pool = 0; pool < POOLS; pool++)
        if (sums.claims[pool] > sums.sizes[pool])
            return false;
    return sums.sizes[POOL_MANAGED] - sums.claims[POOL_MANAGED] <= WIDEST_ALIGNMENT * sums.methods;
}

static void add_rest(struct build *build, struct bytes name, enum area area, int64_t size)
{
    if (size == 0)
        return;
    entity_id group = rows_add_group(
        build, "Not in the mstat",
        "The rest of the executable, which only its symbols could charge to owners.");
    item_id id = rows_add_section(build, group, name, area);
    build->items.at[id].size = size;
    build->items.at[id].flags = ITEM_SECTION_REST;
}

static void add_all_rest(struct build *build, const struct image *image, const struct balance *sums)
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
    add_rest(build, BYTES("GC info of all methods"), AREA_MSTAT, sums->gc_info);
    for (enum pool pool = 0; pool < POOLS; pool++) {
        bool merged = pool == POOL_CODE && sums->sizes[POOL_MANAGED] == 0;
        add_rest(
            build,
            bytes_of(merged ? "Native code, and padding between methods" : leftovers[pool].name),
            leftovers[pool].area, sums->sizes[pool] - sums->claims[pool]);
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

void by_sections_add(struct build *build, const struct image *image)
{
    struct balance sums = find_balance(build, image);
    add_all_rest(build, image, &sums);
    for (const struct table_kind *kind = table_kinds; kind->name; kind++) {
        item_id blob = mstat_find_blob(build, bytes_of(kind->name));
        if (blob != NO_ITEM)
            build_describe(build, build_item(build, blob)->entity, kind->sentence);
    }
}
