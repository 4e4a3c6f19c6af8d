#include "loaders/dotnet/mstat.h"

#include "loaders/bytes/encoding.h"
#include "loaders/dotnet/aot_symbol.h"
#include "loaders/dotnet/async_parts.h"
#include "loaders/dotnet/subjects.h"
#include "loaders/input/origin.h"
#include "model/base/parallel.h"

enum opcode {
    LDC_M1 = 0x15,
    LDC_0 = 0x16,
    LDC_8 = 0x1e,
    LDC_S = 0x1f,
    LDC = 0x20,
    LDSTR = 0x72,
    LDTOKEN = 0xd0
};

struct report {
    struct build *build;
    const struct metadata *metadata;
    struct subjects subjects;
    struct bytes names;
    bool has_names, has_async_parts;
    uint8_t dehydrated; /* the flag for what the binary holds only in packed form */
    item_id whole;      /* the blob that the current stream itemises */
    entity_id strings;
    struct map typeofs; /* from a mangled type to the item of its RuntimeType object */
};

/* A stream's records are spelled as IL instructions. */

static int32_t read_int(struct cursor *code)
{
    uint8_t opcode = cursor_u8(code);
    if (opcode == LDC)
        return (int32_t)cursor_u32(code);
    if (opcode == LDC_S)
        return (int8_t)cursor_u8(code);
    if (opcode < LDC_M1 || opcode > LDC_8)
        cursor_fail(code);
    return opcode - LDC_0;
}

static uint32_t read_size(struct cursor *code)
{
    int32_t size = read_int(code);
    if (size < 0)
        cursor_fail(code);
    return size < 0 ? 0 : (uint32_t)size;
}

static token read_token(struct cursor *code, enum opcode opcode)
{
    if (cursor_u8(code) != opcode)
        cursor_fail(code);
    return cursor_u32(code);
}

static struct bytes read_string(struct report *report, struct cursor *code)
{
    struct cursor entry = metadata_entry(report->metadata->heaps[HEAP_USER_STRINGS],
                                         token_row(read_token(code, LDSTR)));
    struct bytes text = bytes_take(entry.rest, entry.rest.size & ~(size_t)1);
    struct error ignored;
    if (entry.failed || !subjects_spend(&report->subjects, text.size) ||
        !encoding_from_utf16(&text, LOW_BYTE_FIRST, report->build->arena, &ignored))
        cursor_fail(code);
    return text;
}

static struct bytes read_name(struct report *report, struct cursor *code)
{
    if (!report->has_names)
        return (struct bytes){0};
    uint32_t offset = read_size(code);
    struct cursor name = metadata_entry(report->names, offset);
    /* Names lie in the order of their records, but too far apart for the processor to foresee. */
    __builtin_prefetch(bytes_skip(report->names, offset + 12 * name.rest.size).at);
    if (name.failed || !subjects_spend(&report->subjects, name.rest.size))
        cursor_fail(code);
    return name.rest;
}

/* Adds a record's item, unless the record was bad. */
static struct item *add(struct report *report, struct cursor *code, entity_id entity,
                        enum role role, int64_t size, struct bytes symbol)
{
    if (entity == NO_ENTITY || code->failed) {
        cursor_fail(code);
        return NULL;
    }
    struct item *item = build_add_item(report->build, entity, role, size);
    item_set_symbol(item, symbol);
    item->area = AREA_MSTAT;
    if (report->whole != NO_ITEM) {
        item->flags = build_item(report->build, report->whole)->flags & ITEM_MEMORY_ONLY;
        if (!build_split_item(report->build, report->whole, item))
            cursor_fail(code);
    }
    return item;
}

static void read_blob(struct report *report, struct cursor *code)
{
    struct bytes kind = read_string(report, code);
    uint32_t size = read_size(code);
    struct build *build = report->build;
    entity_id blob =
        build_intern(build, entity_named(build_group(build, NO_ENTITY, "Blobs"), KIND_BLOB, kind));
    add(report, code, blob, ROLE_BLOB, size, (struct bytes){0});
    if (bytes_is(kind, "DehydratedData"))
        report->dehydrated = ITEM_MEMORY_ONLY;
}

static void mark_memory_only(const struct report *report)
{
    static const char *const packed[] = {"ArrayOfFrozenObjects",         "TypeGenericDictionary",
                                         "MethodGenericDictionary",      "NonGCStatics",
                                         "InterfaceDispatchCellSection", "GCStaticEEType",
                                         "TypeThreadStaticIndex",        "FatFunctionPointer",
                                         "RuntimeMethodHandle",          NULL};
    /* From .NET 11, what a dispatch cell calls is in a table of its own, and the cell is zeroes. */
    bool has_empty_cells =
        mstat_find_blob(report->build, BYTES("InterfaceDispatchCellInfoSection")) != NO_ITEM;
    for (item_id id = 0; id < report->build->items.count; id++) {
        struct item *item = &report->build->items.at[id];
        struct bytes kind = entity_text(build_entity(report->build, item->entity));
        if (bytes_is(kind, "WritableData") ||
            (has_empty_cells && bytes_is(kind, "InterfaceDispatchCellSection")) ||
            (report->dehydrated && bytes_match_any(kind, packed)))
            item->flags |= ITEM_MEMORY_ONLY;
    }
}

/* Only its symbol says which type a RuntimeType object is for. */
static void adopt_typeof(struct report *report, entity_id type, struct bytes symbol)
{
    item_id id = report->typeofs.count
                     ? (item_id)map_get(&report->typeofs, hash_bytes(aot_type_in(symbol)))
                     : NO_ITEM;
    if (id != NO_ITEM)
        report->build->items.at[id].entity =
            build_add(report->build, entity_named(type, KIND_FROZEN, BYTES("{typeof}")));
}

static void read_type(struct report *report, struct cursor *code)
{
    entity_id type = subjects_type(&report->subjects, read_token(code, LDTOKEN));
    uint32_t size = read_size(code);
    struct item *item = add(report, code, type, ROLE_TYPE, size, read_name(report, code));
    if (item) {
        item->flags = report->dehydrated;
        adopt_typeof(report, type, item_symbol(item));
    }
}

static void read_method(struct report *report, struct cursor *code)
{
    entity_id method = subjects_member(&report->subjects, read_token(code, LDTOKEN), KIND_METHOD);
    int64_t size = read_size(code);
    uint32_t gc_info = read_size(code);
    uint32_t eh_info = read_size(code);
    struct item *item =
        add(report, code, method, ROLE_METHOD, size + gc_info + eh_info, read_name(report, code));
    if (!item)
        return;
    item->gc_info = gc_info;
    item->eh_info = eh_info;
    report->has_async_parts |= bytes_has_prefix(item_symbol(item), RESUME_PREFIX);
    struct build *build = report->build;
    if (bytes_equal(entity_text(build_entity(build, method)), BYTES("StartupCodeMain")) &&
        build_ancestor(build, method, KIND_ASSEMBLY) != NO_ENTITY)
        build->entry_assembly =
            entity_text(build_entity(build, build_ancestor(build, method, KIND_ASSEMBLY)));
}

static void read_field(struct report *report, struct cursor *code)
{
    entity_id field = subjects_member(&report->subjects, read_token(code, LDTOKEN), KIND_FIELD);
    uint32_t size = read_size(code);
    add(report, code, field, ROLE_FIELD_DATA, size, read_name(report, code));
}

static void read_frozen(struct report *report, struct cursor *code)
{
    struct build *build = report->build;
    token type = read_token(code, LDTOKEN);
    uint32_t size = read_size(code);
    struct bytes symbol = read_name(report, code);
    if ((uint8_t)bytes_peek(code->rest, 0) == LDTOKEN) {
        add(report, code, subjects_frozen(&report->subjects, type, read_token(code, LDTOKEN)),
            ROLE_FROZEN, size, symbol);
        return;
    }
    read_int(code);
    struct bytes mangled = symbol;
    if (bytes_has_prefix(symbol, "__Str_")) {
        if (report->strings == NO_ENTITY)
            report->strings = build_group(build, NO_ENTITY, role_name(ROLE_STRING));
        add(report, code, subjects_string(&report->subjects, report->strings, symbol), ROLE_STRING,
            size, symbol);
        return;
    }
    if (bytes_strip_prefix(&mangled, "__RuntimeType_"))
        map_add(&report->typeofs, hash_bytes(mangled), build->items.count);
    struct entity object =
        entity_named(build_group(build, NO_ENTITY, role_name(ROLE_FROZEN)), KIND_FROZEN, symbol);
    entity_identify(&object, identity_of_symbol(symbol));
    add(report, code, build_add(build, object), ROLE_FROZEN, size, symbol);
}

static void read_resource(struct report *report, struct cursor *code)
{
    struct build *build = report->build;
    token assembly = (token)read_int(code);
    struct bytes name = read_string(report, code);
    uint32_t size = read_size(code);
    entity_id resource = NO_ENTITY;
    if (token_table(assembly) == ASSEMBLY_REF && metadata_has(report->metadata, assembly)) {
        entity_id owner = types_assembly(report->subjects.types, build, assembly);
        resource =
            build_add(build, entity_named(build_group(build, owner, role_name(ROLE_RESOURCE)),
                                          KIND_RESOURCE, name));
    }
    add(report, code, resource, ROLE_RESOURCE, size, (struct bytes){0});
}

static void read_folded(struct report *report, struct cursor *code)
{
    entity_id method = subjects_member(&report->subjects, read_token(code, LDTOKEN), KIND_METHOD);
    struct bytes survivor = {0};
    for (uint32_t count = read_size(code); count > 0 && !code->failed; count--) {
        read_token(code, LDTOKEN);
        survivor = read_name(report, code);
    }
    struct item *item = add(report, code, method, ROLE_METHOD, 0, survivor);
    if (item)
        item->flags = ITEM_SHARED_BODY;
}

/* In the order they must be read. A stream with a `blob` repeats that blob's bytes in detail. */
static const struct stream {
    const char *name;
    void (*read_record)(struct report *report, struct cursor *code);
    const char *blob;
    void (*finish)(const struct report *report); /* optional */
} streams[] = {
    {.name = "Blobs", .read_record = read_blob, .finish = mark_memory_only},
    {.name = "FrozenObjects", .read_record = read_frozen, .blob = "ArrayOfFrozenObjects"},
    {.name = "RvaFields", .read_record = read_field, .blob = "FieldRvaData"},
    {.name = "ManifestResources", .read_record = read_resource, .blob = "ResourceData"},
    {.name = "Types", .read_record = read_type},
    {.name = "Methods", .read_record = read_method},
    {.name = "DeduplicatedMethods", .read_record = read_folded},
};

static token find_stream(const struct metadata *metadata, const char *name)
{
    enum { MOST_STREAMS = 100 };
    for (uint32_t row = 1; row <= metadata->tables[METHOD_DEF].count && row <= MOST_STREAMS; row++)
        if (bytes_is(metadata_string(metadata, token_of(METHOD_DEF, row), METHOD_NAME), name))
            return token_of(METHOD_DEF, row);
    return 0;
}

bool mstat_is(const struct metadata *metadata)
{
    return metadata->tables[TYPE_DEF].count == 1 && find_stream(metadata, "Methods") &&
           find_stream(metadata, "Types") && find_stream(metadata, "Blobs");
}

item_id mstat_find_blob(const struct build *build, struct bytes kind)
{
    for (item_id id = 0; id < build->items.count && build_item(build, id)->role == ROLE_BLOB; id++)
        if (bytes_equal(entity_text(build_entity(build, build_item(build, id)->entity)), kind))
            return id;
    return NO_ITEM;
}

static bool read_stream(struct report *report, const struct stream *stream, struct error *error)
{
    token method = find_stream(report->metadata, stream->name);
    if (!method && stream->read_record == read_resource)
        report->build->traits |= BUILD_RESOURCES_WHOLE;
    if (!method)
        return true;
    struct cursor code = metadata_method_code(report->metadata, method, NULL);
    report->whole = stream->blob ? mstat_find_blob(report->build, bytes_of(stream->blob)) : NO_ITEM;
    if (report->whole != NO_ITEM)
        report->build->items.at[report->whole].flags |= ITEM_SPLIT | ITEM_PART;
    uint32_t count = 0;
    for (; cursor_more(&code); count++)
        stream->read_record(report, &code);
    if (stream->finish)
        stream->finish(report);

    if (code.failed)
        return error_set(
            error,
            "record %u of the %s stream is damaged, or goes beyond a limit on names; publish again",
            count, stream->name);
    return true;
}

static bool read_version(struct report *report, struct error *error)
{
    const struct metadata *metadata = report->metadata;
    uint32_t major = metadata_cell(metadata, token_of(ASSEMBLY, 1), ASSEMBLY_MAJOR);
    uint32_t minor = metadata_cell(metadata, token_of(ASSEMBLY, 1), ASSEMBLY_MINOR);
    if (major != 2 && (major != 1 || minor == 0))
        return error_set(
            error, "it is mstat version %u.%u, and this whybig reads 1.1 to 2.x; use a newer %s",
            major, minor, major > 2 ? "whybig" : ".NET SDK");
    report->has_names = major == 2;
    for (uint32_t i = 0; i < metadata->pe->section_count; i++) {
        const struct pe_section *section = &metadata->pe->sections[i];
        if (bytes_is(section->name, ".names"))
            report->names =
                bytes_take(pe_at(metadata->pe, section->address).rest, section->memory_size);
    }
    return true;
}

static void note_versions(struct build *build, const struct metadata *metadata)
{
    uint32_t count = metadata->tables[ASSEMBLY_REF].count;
    struct assembly_version *versions = arena_zeroed(build->arena, count, sizeof *versions);
    for (uint32_t i = 0; i < count; i++) {
        token row = token_of(ASSEMBLY_REF, i + 1);
        versions[i].name = metadata_string(metadata, row, ASSEMBLY_REF_NAME);
        for (unsigned column = 0; column < COUNT_OF(versions->numbers); column++)
            versions[i].numbers[column] = (uint16_t)metadata_cell(metadata, row, column);
    }
    build->origin->versions = versions;
    build->origin->version_count = count;
}

bool mstat_load(struct build *build, const struct metadata *metadata, struct error *error)
{
    struct report report = {.build = build, .metadata = metadata, .strings = NO_ENTITY};
    if (!read_version(&report, error) || !subjects_start(&report.subjects, build, metadata, error))
        return false;
    build->traits |= BUILD_MSTAT;
    if (build->origin)
        note_versions(build, metadata);
    /* A library has no entry point, but the report is named after it. */
    struct bytes own = metadata_string(metadata, token_of(ASSEMBLY, 1), ASSEMBLY_NAME);
    bytes_strip_suffix(&own, ".mstat");
    build->entry_assembly = build_assembly_name(build, own);
    bool loaded = true;
    for (size_t i = 0; loaded && i < COUNT_OF(streams); i++)
        loaded = read_stream(&report, &streams[i], error);
    if (loaded && report.has_async_parts)
        async_parts_join(build);
    subjects_finish(&report.subjects);
    map_free(&report.typeofs);
    return loaded;
}

struct symbol_hashes {
    const struct build *build;
    uint64_t *keys; /* by item */
};

static void hash_symbols(void *context, uint32_t start, uint32_t end)
{
    const struct symbol_hashes *hashes = context;
    for (item_id id = (item_id)start; id < end; id++) {
        const struct item *item = build_item(hashes->build, id);
        struct bytes name =
            item->role == ROLE_TYPE ? aot_type_in(item_symbol(item)) : item_symbol(item);
        bool is_named = name.size && item->layer == 0 && !(item->flags & ITEM_SHARED_BODY);
        hashes->keys[id] = is_named ? hash_bytes(name) : 0;
    }
}

uint64_t *mstat_index_symbols(const struct build *build, struct map *items)
{
    enum { ITEMS_AT_ONCE = 1 << 13 };
    uint32_t count = build->items.count;
    uint64_t *keys = memory_resize(NULL, count, sizeof *keys);
    parallel_ranges(count, ITEMS_AT_ONCE, hash_symbols,
                    &(struct symbol_hashes){.build = build, .keys = keys});
    map_reserve(items, count);
    for (item_id id = 0; id < count; id++) {
        if (id + MAP_LOOKAHEAD < count)
            map_expect(items, keys[id + MAP_LOOKAHEAD]);
        if (keys[id])
            map_add(items, keys[id], id);
    }
    return keys;
}
