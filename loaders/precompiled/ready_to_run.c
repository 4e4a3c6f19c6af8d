#include "loaders/precompiled/ready_to_run.h"

#include "loaders/images/pe.h"
#include "loaders/precompiled/entry_points.h"
#include "loaders/symbols/reference.h"

enum section_type {
    FIRST_SECTION = 100,
    FUNCTIONS = 102,
    METHOD_ENTRIES = 103,
    INSTANCE_ENTRIES = 109,
    COMPONENTS = 115,
    MODULE_IDS = 118,
    SECTION_TYPES = 128,
};

static const char *const section_names[SECTION_TYPES] = {
    [101] = "Import sections",
    [FUNCTIONS] = "Runtime functions",
    [METHOD_ENTRIES] = "Method entry points",
    [104] = "Exception info",
    [105] = "Debug info",
    [106] = "Call thunks",
    [108] = "Available types",
    [INSTANCE_ENTRIES] = "Instance entry points",
    [110] = "Inlining info",
    [112] = "Manifest metadata",
    [113] = "Attribute presence",
    [114] = "Inlining info",
    [117] = "Profile data",
    [119] = "Inlining info",
};

#define COMPOSITE "ReadyToRun composite"

struct header {
    struct pe_range sections[SECTION_TYPES];
};

struct reading {
    const struct load *load;
    struct pe pe;
    struct header header;
    uint32_t first_module; /* the index that a composite image's first assembly has */
    entry_points entries;
    pieces *found;
    entity_id tables; /* the row for the image's own */
    /* By an entry's module; NULL for one that is not at hand. */
    VECTOR(const struct module *) modules;
    const struct reference *reference; /* that those are in; NULL if they are in the build */
};

static bool read_sections(struct cursor cursor, struct header *header)
{
    *header = (struct header){0};
    cursor_u32(&cursor);
    for (uint32_t count = cursor_u32(&cursor); count > 0 && !cursor.failed; count--) {
        uint32_t type = cursor_u32(&cursor);
        struct pe_range range = pe_read_range(&cursor);
        if (type >= FIRST_SECTION && type < SECTION_TYPES)
            header->sections[type] = range;
    }
    return !cursor.failed;
}

static bool read_header(struct reading *reading, uint32_t address)
{
    /* From 6.3 on, the image's own manifest has an index before its assemblies. */
    enum { MAGIC = 0x00525452, FIRST_WITH_MANIFEST = 0x60003 };
    struct cursor cursor = pe_at(&reading->pe, address);
    bool has_magic = cursor_u32(&cursor) == MAGIC;
    uint32_t version = (uint32_t)cursor_u16(&cursor) << 16;
    version |= cursor_u16(&cursor);
    reading->first_module = version >= FIRST_WITH_MANIFEST ? 2 : 1;
    return has_magic && read_sections(cursor, &reading->header);
}

static bool read_methods(struct reading *reading, const struct header *header, uint32_t module)
{
    struct pe_range table = header->sections[METHOD_ENTRIES];
    return table.size == 0 || entry_points_read_methods(pe_within(&reading->pe, table).rest, module,
                                                        &reading->entries);
}

enum processor_code { X64 = 0x8664, ARM64 = 0xaa64 };

/* The system that an image is for is mixed into its processor's number. 0 for another processor. */
static uint16_t processor_of(const struct pe *pe)
{
    static const uint16_t systems[] = {0, 0x4644, 0xadc4, 0x7b79, 0x1993, 0x1992};
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if ((pe->machine ^ systems[i]) == X64 || (pe->machine ^ systems[i]) == ARM64)
            return pe->machine ^ systems[i];
    return 0;
}

/* On arm64 a function's length is in its unwind data. */
static struct pe_range read_function(const struct reading *reading, uint32_t index)
{
    enum { LENGTH_MASK = 0x3ffff };
    bool is_x64 = processor_of(&reading->pe) == X64;
    struct cursor record =
        cursor_at(pe_within(&reading->pe, reading->header.sections[FUNCTIONS]).rest,
                  (uint64_t)index * (is_x64 ? 12 : 8));
    uint32_t start = cursor_u32(&record);
    uint32_t second = cursor_u32(&record);
    struct cursor unwind = is_x64 ? record : pe_at(&reading->pe, second);
    return (struct pe_range){.address = start,
                             .size =
                                 is_x64 ? second - start : (cursor_u32(&unwind) & LENGTH_MASK) * 4};
}

static entity_id entity_of(const struct reading *reading, struct entry_point entry)
{
    const struct load *load = reading->load;
    const struct module *module =
        entry.module < reading->modules.count ? reading->modules.at[entry.module] : NULL;
    if (!module || entry.row == 0 || entry.row > module->method_count)
        return build_group(load->build, build_entity(load->build, reading->tables)->parent,
                           reading->reference && !module ? "Methods whose assembly was not found"
                                                         : "Instantiations of others' code");
    entity_id method = module->methods[entry.row - 1];
    return reading->reference
               ? reference_adopt(reading->reference, method, load->build, load->parent)
               : method;
}

/* On arm64 a method's constants follow its code, and then zeroes or traps pad it up to the next. */
static void add_constants(const struct reading *reading, struct piece *method, uint32_t next)
{
    enum { TRAP = (int)0xd43e0000 };
    uint64_t end = method->address + method->size;
    struct cursor gap = pe_within(
        &reading->pe, (struct pe_range){(uint32_t)end, next > end ? (uint32_t)(next - end) : 0});
    while (cursor_more(&gap)) {
        uint32_t word = cursor_u32(&gap);
        if (word && word != (uint32_t)TRAP)
            method->size = next - method->address - gap.rest.size;
    }
}

/* A method's funclets are the functions between its first and the next method's. */
static bool add_methods(struct reading *reading)
{
    uint32_t count =
        (uint32_t)(pe_within(&reading->pe, reading->header.sections[FUNCTIONS]).rest.size /
                   (processor_of(&reading->pe) == X64 ? 12 : 8));
    uint32_t *starters = memory_none(count, sizeof *starters);
    bool fits = true;
    for (uint32_t i = reading->entries.count; fits && i > 0; i--)
        if ((fits = reading->entries.at[i - 1].function < count))
            starters[reading->entries.at[i - 1].function] = i - 1;
    struct piece *method = NULL;
    for (uint32_t i = 0; fits && i < count; i++) {
        struct pe_range code = read_function(reading, i);
        if (starters[i] != UINT32_MAX) {
            if (method && processor_of(&reading->pe) == ARM64)
                add_constants(reading, method, code.address);
            struct piece new = {.address = code.address,
                                .entity = entity_of(reading, reading->entries.at[starters[i]]),
                                .role = ROLE_PRECOMPILED,
                                .is_part = !reading->reference};
            VECTOR_PUSH(*reading->found, new);
            method = &VECTOR_LAST(*reading->found);
        }
        /* Code that was moved away as cold is no method's. */
        if (method && code.address >= method->address &&
            code.address - method->address - method->size < 64)
            method->size = (uint64_t)code.address + code.size - method->address;
    }
    free(starters);
    return fits;
}

static void add_sections(struct reading *reading, const struct header *header)
{
    for (unsigned type = FIRST_SECTION; type < SECTION_TYPES; type++) {
        if (!section_names[type] || header->sections[type].size == 0)
            continue;
        entity_id entity =
            build_intern(reading->load->build,
                         entity_named(reading->tables, KIND_BLOB, bytes_of(section_names[type])));
        VECTOR_PUSH(*reading->found, (struct piece){.address = header->sections[type].address,
                                                    .size = header->sections[type].size,
                                                    .entity = entity,
                                                    .role = ROLE_PRECOMPILED,
                                                    .is_part = true});
    }
}

/* The entries of plain methods must have been read. */
static void find_pieces(struct reading *reading, bool was_read)
{
    struct build *build = reading->load->build;
    struct pe_range instances = reading->header.sections[INSTANCE_ENTRIES];
    add_sections(reading, &reading->header);
    was_read =
        was_read && processor_of(&reading->pe) &&
        (instances.size == 0 ||
         entry_points_read_instances(pe_within(&reading->pe, instances).rest, &reading->entries)) &&
        add_methods(reading);
    reading->found->count = was_read ? reading->found->count : 0;
    pieces_lay_out(reading->found, UINT32_MAX);
    if (!was_read) {
        build->traits |= BUILD_PARTLY_READ;
        build_note(build, arena_format(build->arena,
                                       "The ReadyToRun code of %.*s is left whole: it is damaged, "
                                       "or not for x64 or arm64.",
                                       BYTES_PRINT(file_name(reading->load->file))));
    }
    free(reading->entries.at);
    free((void *)reading->modules.at);
}

/* A composite image exports its header and nothing else. */
static uint32_t find_export(const struct pe *pe)
{
    enum { ADDRESSES_FIELD = 28 };
    struct cursor exports = pe_within(pe, pe->directories[DIRECTORY_EXPORTS]);
    cursor_take(&exports, ADDRESSES_FIELD);
    struct cursor addresses = pe_at(pe, cursor_u32(&exports));
    return cursor_u32(&addresses);
}

static bool read_components(struct reading *reading)
{
    enum { GUID_SIZE = 16 };
    struct cursor components = pe_within(&reading->pe, reading->header.sections[COMPONENTS]);
    struct cursor ids = pe_within(&reading->pe, reading->header.sections[MODULE_IDS]);
    while (reading->modules.count < reading->first_module)
        VECTOR_PUSH(reading->modules, NULL);
    bool was_read = true;
    while (was_read && cursor_more(&components)) {
        struct header header;
        pe_read_range(&components);
        was_read = read_sections(pe_within(&reading->pe, pe_read_range(&components)), &header) &&
                   read_methods(reading, &header, reading->modules.count) &&
                   reading->entries.count <= reading->pe.file.size;
        add_sections(reading, &header);
        const struct module *module =
            reference_find_module(reading->reference, cursor_take(&ids, GUID_SIZE));
        VECTOR_PUSH(reading->modules, module);
        /* A built-in type is in a signature without its module. */
        if (module && module->assembly != NO_ENTITY &&
            bytes_is(entity_text(build_entity(reading->reference->known, module->assembly)),
                     "System.Private.CoreLib"))
            reading->modules.at[0] = module;
    }
    return was_read;
}

static bool read_composite(struct reading *reading, struct error *error)
{
    reading->reference = reference_of_neighbours(reading->load->build, reading->load->file, error);
    if (reading->reference)
        find_pieces(reading, read_components(reading));
    return reading->reference != NULL;
}

bool composite_read(const struct load *load, pieces *found, struct error *error)
{
    struct reading reading = {.load = load, .found = found};
    struct error ignored;
    if (!pe_read(load->contents, &reading.pe, &ignored) ||
        !read_header(&reading, find_export(&reading.pe)))
        return true;
    reading.tables = build_group(load->build, load->parent, COMPOSITE);
    return read_composite(&reading, error);
}

/* Since .NET 10 a composite image is an assembly too, with no methods of its own. */
bool ready_to_run_split(const struct load *load, const struct module *own, item_id first,
                        struct error *error)
{
    enum { NATIVE_HEADER_FIELD = 64 };
    struct build *build = load->build;
    item_id whole = first;
    while (whole < build->items.count && build_item(build, whole)->role != ROLE_PRECOMPILED)
        whole++;
    pieces found = {0};
    struct reading reading = {.load = load, .found = &found};
    if (whole == build->items.count)
        return true;
    if (!pe_read(load->contents, &reading.pe, &(struct error){{0}}))
        return true;
    struct cursor cli = pe_within(&reading.pe, reading.pe.directories[DIRECTORY_CLI]);
    cursor_take(&cli, NATIVE_HEADER_FIELD);
    reading.tables = build_item(build, whole)->entity;
    build_describe(build, reading.tables,
                   "What ReadyToRun adds beside the code of methods: its tables, unwind and GC "
                   "info, and fixups. It grows with that code.");
    bool has_header = read_header(&reading, cursor_u32(&cli));

    if (!reading.header.sections[COMPONENTS].size) {
        VECTOR_PUSH(reading.modules, own);
        find_pieces(&reading, has_header && read_methods(&reading, &reading.header, 0));
    } else {
        entity_id own_assembly = build_entity(build, reading.tables)->parent;
        build->entities.at[own_assembly].text = COMPOSITE;
        build->entities.at[own_assembly].text_size = strlen(COMPOSITE);
        if (!read_composite(&reading, error))
            return false;
    }
    struct map carved = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        struct cursor at = pe_at(&reading.pe, (uint32_t)found.at[i].address);
        if (found.at[i].size <= at.rest.size && !at.failed)
            pieces_carve(build, whole, &found.at[i], load_offset(load, at.rest.at), &carved);
    }
    map_free(&carved);
    free(found.at);
    return true;
}
