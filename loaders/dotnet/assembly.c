#include "loaders/dotnet/assembly.h"

#include "loaders/dotnet/record_owners.h"
#include "loaders/dotnet/resource_owners.h"

struct layout {
    const struct load *load;
    struct build *build;
    const struct metadata *metadata;
    entity_id assembly;
    item_id first;
};

static void add_part(const struct layout *layout, const char *group, struct bytes name,
                     enum role role, int64_t size)
{
    if (size == 0)
        return;
    struct build *build = layout->build;
    entity_id parent = group ? build_group(build, layout->assembly, group) : layout->assembly;
    enum kind kind = role == ROLE_RESOURCE ? KIND_RESOURCE : KIND_BLOB;
    build_add_item(build, build_add(build, entity_named(parent, kind, name)), role, size);
}

static int64_t bytes_so_far(const struct layout *layout)
{
    int64_t sum = 0;
    for (item_id id = layout->first; id < layout->build->items.count; id++)
        sum += build_item(layout->build, id)->size;
    return sum;
}

static bool add_resources(const struct layout *layout, const struct module *module,
                          struct error *error)
{
    item_id first = (item_id)layout->build->items.count;
    const struct metadata *metadata = layout->metadata;
    for (uint32_t number = 1; number <= metadata->tables[MANIFEST_RESOURCE].count; number++) {
        token row = token_of(MANIFEST_RESOURCE, number);
        if (token_row(metadata_link(metadata, row, RESOURCE_HOME)))
            continue;
        struct cursor contents = metadata_resource(metadata, row);
        struct bytes data = contents.rest;
        if (contents.failed)
            return error_set(error, "resource %u lies outside the file", number);
        add_part(layout, role_name(ROLE_RESOURCE), metadata_string(metadata, row, RESOURCE_NAME),
                 ROLE_RESOURCE, (int64_t)(sizeof(uint32_t) + data.size));
        VECTOR_LAST(layout->build->items).offset =
            load_offset(layout->load, data.at - sizeof(uint32_t));
    }
    resource_owners_find(layout->build, module, layout->first, first);
    return true;
}

/* Each table and heap has a row for what no type or method owns of it. */
static void add_metadata(const struct layout *layout, const struct owned_bytes *owned)
{
    const struct metadata *metadata = layout->metadata;
    const char *group = role_name(ROLE_METADATA);
    int64_t rest = metadata->root.size;
    for (enum table_number number = 0; number < TABLES; number++) {
        int64_t size = (int64_t)metadata->tables[number].count * metadata->tables[number].row_size;
        if (size > owned->tables[number])
            add_part(layout, group,
                     bytes_of(arena_format(layout->build->arena, "%s table",
                                           metadata_table_name(number))),
                     ROLE_METADATA, size - owned->tables[number]);
        rest -= size;
    }
    for (enum heap heap = 0; heap < HEAPS; heap++) {
        add_part(layout, group, bytes_of(metadata_heap_name(heap)), ROLE_METADATA,
                 (int64_t)metadata->heaps[heap].size - owned->heaps[heap]);
        rest -= (int64_t)metadata->heaps[heap].size;
    }
    add_part(layout, group, BYTES("Metadata headers"), ROLE_METADATA, rest > 0 ? rest : 0);
}

static void add_headers(const struct layout *layout)
{
    const struct pe *pe = layout->metadata->pe;
    const struct {
        const char *name;
        uint32_t size;
    } parts[] = {
        {.name = "File headers", .size = pe->header_size},
        {.name = "CLI header", .size = pe->directories[DIRECTORY_CLI].size},
        {.name = "Strong name", .size = layout->metadata->strong_name.size},
        {.name = "Win32 resources", .size = pe->directories[DIRECTORY_RESOURCES].size},
        {.name = "Relocations", .size = pe->directories[DIRECTORY_RELOCATIONS].size},
        {.name = "Certificate", .size = pe->directories[DIRECTORY_CERTIFICATE].size},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_part(layout, "Headers", bytes_of(parts[i].name), ROLE_METADATA, parts[i].size);
    /* Each debug entry points to its data, which can be a whole embedded PDB. */
    struct cursor entries = pe_within(pe, pe->directories[DIRECTORY_DEBUG]);
    int64_t debug_size = (int64_t)entries.rest.size;
    while (cursor_more(&entries)) {
        cursor_take(&entries, 16);
        debug_size += cursor_u32(&entries);
        cursor_take(&entries, 8);
    }
    add_part(layout, "Headers", BYTES("Debug information"), ROLE_METADATA, debug_size);
}

/* In a ReadyToRun image, what the sections hold beyond the IL is the compiler's output. */
static void add_precompiled(const struct layout *layout)
{
    const struct pe *pe = layout->metadata->pe;
    int64_t used = (int64_t)pe->header_size + pe->directories[DIRECTORY_CERTIFICATE].size;
    for (uint32_t i = 0; i < pe->section_count; i++)
        used += pe->sections[i].memory_size < pe->sections[i].file_size
                    ? pe->sections[i].memory_size
                    : pe->sections[i].file_size;
    int64_t size = used - bytes_so_far(layout);
    if (layout->metadata->native_header.size && size > 0)
        add_part(layout, NULL, bytes_of(role_name(ROLE_PRECOMPILED)), ROLE_PRECOMPILED, size);
}

static bool add_members(const struct layout *layout, struct module *module,
                        struct owned_bytes *owned, struct error *error)
{
    struct member_items items;
    bool added = members_add(layout->load, layout->metadata, module, &items, error);
    if (added)
        *owned = record_owners_add(layout->load, module, &items);
    member_items_free(&items);
    return added;
}

bool assembly_load(const struct load *load, const struct metadata *metadata, struct module *module,
                   struct error *error)
{
    struct build *build = load->build;
    token own = token_of(ASSEMBLY, 1);
    struct bytes name = metadata_has(metadata, own)
                            ? metadata_string(metadata, own, ASSEMBLY_NAME)
                            : metadata_string(metadata, token_of(MODULE, 1), MODULE_NAME);
    struct layout layout = {
        .load = load,
        .build = build,
        .metadata = metadata,
        .assembly = types_add_assembly(build, load->parent, name,
                                       metadata_string(metadata, own, ASSEMBLY_CULTURE)),
        .first = (item_id)build->items.count};
    *module = (struct module){.id = metadata_guid(metadata, token_of(MODULE, 1), MODULE_ID),
                              .file = load->file,
                              .assembly = layout.assembly};
    struct owned_bytes owned;
    if (!add_members(&layout, module, &owned, error) || !add_resources(&layout, module, error))
        return false;
    add_metadata(&layout, &owned);
    add_headers(&layout);
    add_precompiled(&layout);
    int64_t rest = (int64_t)load->contents.size - bytes_so_far(&layout);
    if (rest < 0)
        return error_set(error, "the assembly is damaged: its parts add up to more than the file");
    add_part(&layout, "Headers", BYTES("Padding and loader stubs"), ROLE_METADATA, rest);
    if (metadata->entry_point && build->entry_assembly.size == 0)
        build->entry_assembly = entity_text(build_entity(build, layout.assembly));
    return true;
}
