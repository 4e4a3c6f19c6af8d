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

struct ready_to_run_image {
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

static bool read_header(struct ready_to_run_image *image, uint32_t address)
{
    /* From 6.3 on, the image's own manifest has an index before its assemblies. */
    enum { MAGIC = 0x00525452, FIRST_WITH_MANIFEST = 0x60003 };
    struct cursor cursor = pe_at(&image->pe, address);
    bool has_magic = cursor_u32(&cursor) == MAGIC;
    uint32_t version = (uint32_t)cursor_u16(&cursor) << 16;
    version |= cursor_u16(&cursor);
    image->first_module = version >= FIRST_WITH_MANIFEST ? 2 : 1;
    return has_magic && read_sections(cursor, &image->header);
}

static bool read_methods(struct ready_to_run_image *image, const struct header *header,
                         uint32_t module)
{
    struct pe_range table = header->sections[METHOD_ENTRIES];
    return table.size == 0 ||
           entry_points_read_methods(pe_within(&image->pe, table).rest, module, &image->entries);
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
static struct pe_range read_function(const struct ready_to_run_image *image, uint32_t index)
{
    enum { LENGTH_MASK = 0x3ffff };
    bool is_x64 = processor_of(&image->pe) == X64;
    struct cursor record = cursor_at(pe_within(&image->pe, image->header.sections[FUNCTIONS]).rest,
                                     (uint64_t)index * (is_x64 ? 12 : 8));
    uint32_t start = cursor_u32(&record);
    uint32_t second = cursor_u32(&record);
    struct cursor unwind = is_x64 ? record : pe_at(&image->pe, second);
    return (struct pe_range){.address = start,
                             .size =
                                 is_x64 ? second - start : (cursor_u32(&unwind) & LENGTH_MASK) * 4};
}

static entity_id entity_of(const struct ready_to_run_image *image, struct entry_point entry)
{
    const struct load *load = image->load;
    const struct module *module =
        entry.module < image->modules.count ? image->modules.at[entry.module] : NULL;
    if (!module || entry.row == 0 || entry.row > module->method_count)
        return build_group(load->build, build_entity(load->build, image->tables)->parent,
                           image->reference && !module ? "Methods whose assembly was not found"
                                                       : "Instantiations of others' code");
    entity_id method = module->methods[entry.row - 1];
    return image->reference ? reference_adopt(image->reference, method, load->build, load->parent)
                            : method;
}

/* On arm64 a method's constants follow its code, and then zeroes or traps pad it up to the next. */
static void add_constants(const struct ready_to_run_image *image, struct piece *method,
                          uint32_t next)
{
    enum { TRAP = (int)0xd43e0000 };
    uint64_t end = method->address + method->size;
    struct cursor gap = pe_within(
        &image->pe, (struct pe_range){(uint32_t)end, next > end ? (uint32_t)(next - end) : 0});
    while (cursor_more(&gap)) {
        uint32_t word = cursor_u32(&gap);
        if (word && word != (uint32_t)TRAP)
            method->size = next - method->address - gap.rest.size;
    }
}

/* A method's funclets are the functions between its first and the next method's. */
static bool add_methods(struct ready_to_run_image *image)
{
    uint32_t count = (uint32_t)(pe_within(&image->pe, image->header.sections[FUNCTIONS]).rest.size /
                                (processor_of(&image->pe) == X64 ? 12 : 8));
    uint32_t *starters = memory_none(count, sizeof *starters);
    bool fits = true;
    for (uint32_t i = image->entries.count; fits && i > 0; i--)
        if ((fits = image->entries.at[i - 1].function < count))
            starters[image->entries.at[i - 1].function] = i - 1;
    struct piece *method = NULL;
    for (uint32_t i = 0; fits && i < count; i++) {
        struct pe_range code = read_function(image, i);
        if (starters[i] != UINT32_MAX) {
            if (method && processor_of(&image->pe) == ARM64)
                add_constants(image, method, code.address);
            struct piece new = {.address = code.address,
                                .entity = entity_of(image, image->entries.at[starters[i]]),
                                .role = ROLE_PRECOMPILED,
                                .is_part = !image->reference};
            VECTOR_PUSH(*image->found, new);
            method = &VECTOR_LAST(*image->found);
        }
        /* Code that was moved away as cold is no method's. */
        if (method && code.address >= method->address &&
            code.address - method->address - method->size < 64)
            method->size = (uint64_t)code.address + code.size - method->address;
    }
    free(starters);
    return fits;
}

static void add_sections(struct ready_to_run_image *image, const struct header *header)
{
    for (unsigned type = FIRST_SECTION; type < SECTION_TYPES; type++) {
        if (!section_names[type] || header->sections[type].size == 0)
            continue;
        entity_id entity =
            build_intern(image->load->build,
                         entity_named(image->tables, KIND_BLOB, bytes_of(section_names[type])));
        VECTOR_PUSH(*image->found, (struct piece){.address = header->sections[type].address,
                                                  .size = header->sections[type].size,
                                                  .entity = entity,
                                                  .role = ROLE_PRECOMPILED,
                                                  .is_part = true});
    }
}

/* The entries of plain methods must have been read. */
static void find_pieces(struct ready_to_run_image *image, bool was_read)
{
    struct build *build = image->load->build;
    struct pe_range instances = image->header.sections[INSTANCE_ENTRIES];
    add_sections(image, &image->header);
    was_read =
        was_read && processor_of(&image->pe) &&
        (instances.size == 0 ||
         entry_points_read_instances(pe_within(&image->pe, instances).rest, &image->entries)) &&
        add_methods(image);
    image->found->count = was_read ? image->found->count : 0;
    pieces_lay_out(image->found, UINT32_MAX);
    if (!was_read) {
        build->traits |= BUILD_PARTLY_READ;
        build_note(build, arena_format(build->arena,
                                       "The ReadyToRun code of %.*s is left whole: it is damaged, "
                                       "or not for x64 or arm64.",
                                       BYTES_PRINT(file_name(image->load->file))));
    }
    free(image->entries.at);
    free((void *)image->modules.at);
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

enum { GUID_SIZE = 16, COMPONENT_SIZE = 16 };

static bool read_components(struct ready_to_run_image *image)
{
    struct cursor components = pe_within(&image->pe, image->header.sections[COMPONENTS]);
    struct cursor ids = pe_within(&image->pe, image->header.sections[MODULE_IDS]);
    while (image->modules.count < image->first_module)
        VECTOR_PUSH(image->modules, NULL);
    bool was_read = true;
    while (was_read && cursor_more(&components)) {
        struct header header;
        pe_read_range(&components);
        was_read = read_sections(pe_within(&image->pe, pe_read_range(&components)), &header) &&
                   read_methods(image, &header, image->modules.count) &&
                   image->entries.count <= image->pe.file.size;
        add_sections(image, &header);
        const struct module *module =
            reference_find_module(image->reference, cursor_take(&ids, GUID_SIZE));
        VECTOR_PUSH(image->modules, module);
        /* A built-in type is in a signature without its module. */
        if (module && module->assembly != NO_ENTITY &&
            bytes_is(entity_text(build_entity(image->reference->known, module->assembly)),
                     "System.Private.CoreLib"))
            image->modules.at[0] = module;
    }
    return was_read;
}

/* Those of the build's own assemblies that lie beside the image, if they are all that it needs. */
static bool borrow_components(const struct ready_to_run_image *image, struct reference *own)
{
    const struct load *load = image->load;
    for (const struct module *module = load->build->origin->modules; module; module = module->next)
        if (bytes_equal(file_folder(module->file), file_folder(load->file)))
            VECTOR_PUSH(own->modules, *module);
    struct cursor ids = pe_within(&image->pe, image->header.sections[MODULE_IDS]);
    uint32_t count = image->header.sections[COMPONENTS].size / COMPONENT_SIZE;
    while (count && reference_find_module(own, cursor_take(&ids, GUID_SIZE)))
        count--;
    return count == 0 && !load->build->origin->input.assemblies;
}

/* Reading the components again would take as long as all the rest of a bundle. */
static bool read_composite(struct ready_to_run_image *image, struct error *error)
{
    struct build *build = image->load->build;
    struct reference own = {.known = build};
    image->reference = borrow_components(image, &own)
                           ? &own
                           : reference_of_neighbours(build, image->load->file, error);
    bool is_read = image->reference != NULL;
    if (is_read)
        find_pieces(image, read_components(image));
    image->reference = NULL;
    free(own.modules.at);
    return is_read;
}

bool composite_read(const struct load *load, pieces *found, struct error *error)
{
    struct ready_to_run_image image = {.load = load, .found = found};
    struct error ignored;
    if (!pe_read(load->contents, &image.pe, &ignored) ||
        !read_header(&image, find_export(&image.pe)))
        return true;
    image.tables = build_group(load->build, load->parent, COMPOSITE);
    return read_composite(&image, error);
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
    struct ready_to_run_image image = {.load = load, .found = &found};
    if (whole == build->items.count)
        return true;
    if (!pe_read(load->contents, &image.pe, &(struct error){{0}}))
        return true;
    struct cursor cli = pe_within(&image.pe, image.pe.directories[DIRECTORY_CLI]);
    cursor_take(&cli, NATIVE_HEADER_FIELD);
    image.tables = build_item(build, whole)->entity;
    build_describe(build, image.tables,
                   "What ReadyToRun adds beside the code of methods: its tables, unwind and GC "
                   "info, and fixups. It grows with that code.");
    bool has_header = read_header(&image, cursor_u32(&cli));

    if (!image.header.sections[COMPONENTS].size) {
        VECTOR_PUSH(image.modules, own);
        find_pieces(&image, has_header && read_methods(&image, &image.header, 0));
    } else {
        entity_id own_assembly = build_entity(build, image.tables)->parent;
        build->entities.at[own_assembly].text = COMPOSITE;
        build->entities.at[own_assembly].text_size = strlen(COMPOSITE);
        if (!read_composite(&image, error))
            return false;
    }
    struct map carved = {0};
    for (uint32_t i = 0; i < found.count; i++) {
        struct cursor at = pe_at(&image.pe, (uint32_t)found.at[i].address);
        if (found.at[i].size <= at.rest.size && !at.failed)
            pieces_carve(build, whole, &found.at[i], load_offset(load, at.rest.at), &carved);
    }
    map_free(&carved);
    free(found.at);
    return true;
}
