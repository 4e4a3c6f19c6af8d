/* A WebAssembly module: its sections and named functions, or the Webcil assembly that it wraps. */
#include "loaders/bytes/cursor.h"

#include "loaders/images/readers.h"
#include "loaders/images/wasm_symbols.h"
#include "model/base/limits.h"

enum { HEADER_SIZE = 8 };
enum section_id { CUSTOM = 0, IMPORT = 2, CODE = 10, DATA = 11 };

struct section {
    uint8_t id;
    struct bytes name, whole;
    struct cursor body;
};

static struct bytes read_name(struct cursor *cursor)
{
    return bytes_take(cursor_take(cursor, cursor_leb128(cursor)), LIMIT_NAME_SIZE);
}

static struct section read_section(struct cursor *module)
{
    static const char *const names[] = {"",       "Type",   "Import",    "Function", "Table",
                                        "Memory", "Global", "Export",    "Start",    "Element",
                                        "Code",   "Data",   "DataCount", "Tag"};
    struct section section = {.whole = module->rest};
    section.id = cursor_u8(module);
    section.body = cursor_part(module, cursor_leb128(module));
    section.whole.size -= module->rest.size;
    section.name = section.id == CUSTOM
                       ? read_name(&section.body)
                       : bytes_of(section.id < COUNT_OF(names) ? names[section.id] : "Unknown");
    return section;
}

static void skip_limits(struct cursor *cursor)
{
    for (int count = 1 + (cursor_u8(cursor) & 1); count > 0; count--)
        cursor_leb128(cursor);
}

/* Imported functions take the first indices. */
static uint64_t count_imported_functions(struct cursor imports)
{
    enum { FUNCTION, TABLE, MEMORY, GLOBAL };
    uint64_t functions = 0;
    for (uint64_t count = cursor_leb128(&imports); count > 0 && !imports.failed; count--) {
        read_name(&imports);
        read_name(&imports);
        uint8_t kind = cursor_u8(&imports);
        functions += kind == FUNCTION;
        if (kind != FUNCTION && kind != MEMORY)
            cursor_u8(&imports);
        if (kind == TABLE || kind == MEMORY)
            skip_limits(&imports);
        else
            cursor_leb128(&imports);
    }
    return functions;
}

static bool add_functions(struct image *image, struct section code, uint32_t region)
{
    for (uint64_t count = cursor_leb128(&code.body); count > 0 && !code.body.failed; count--) {
        size_t left = code.body.rest.size;
        cursor_take(&code.body, cursor_leb128(&code.body));
        VECTOR_PUSH(image->symbols, (struct symbol){BYTES(""), region, code.whole.size - left,
                                                    left - code.body.rest.size});
    }
    return !code.body.failed;
}

/* Each entry of the name section is a symbol there too, so that it can go with its function. */
static void name_functions(struct image *image, struct section section, uint32_t region,
                           uint64_t imported)
{
    enum { FUNCTION_NAMES = 1 };
    uint32_t functions = image->symbols.count;
    while (cursor_more(&section.body)) {
        uint8_t id = cursor_u8(&section.body);
        struct cursor part = cursor_part(&section.body, cursor_leb128(&section.body));
        for (uint64_t count = id == FUNCTION_NAMES ? cursor_leb128(&part) : 0;
             count > 0 && !part.failed; count--) {
            struct bytes entry = part.rest;
            uint64_t index = cursor_leb128(&part) - imported;
            struct bytes name = read_name(&part);
            if (index >= functions || part.failed)
                continue;
            image->symbols.at[index].name = name;
            VECTOR_PUSH(image->symbols,
                        (struct symbol){name, region, (uint64_t)(entry.at - section.whole.at),
                                        entry.size - part.rest.size});
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < image->symbols.count; i++)
        if (image->symbols.at[i].name.size)
            image->symbols.at[kept++] = image->symbols.at[i];
    image->symbols.count = kept;
}

/* A segment that is copied into memory only at run time has the address 0. */
static struct data_segment read_segment(struct section *data)
{
    enum { PASSIVE = 1, CONSTANT = 0x41, END = 0x0b };
    struct data_segment segment = {0};
    if (cursor_leb128(&data->body) != PASSIVE) {
        bool is_constant = cursor_u8(&data->body) == CONSTANT;
        uint64_t operand = cursor_leb128(&data->body);
        segment.address = is_constant ? (uint32_t)operand : 0;
        if (cursor_u8(&data->body) != END)
            cursor_fail(&data->body);
    }
    segment.contents = cursor_take(&data->body, cursor_leb128(&data->body));
    segment.offset = data->body.failed ? 0 : (uint32_t)(segment.contents.at - data->whole.at);
    return segment;
}

static void add_segments(struct image *image, struct section data)
{
    for (uint64_t count = cursor_leb128(&data.body); count > 0 && !data.body.failed; count--) {
        struct data_segment segment = read_segment(&data);
        if (segment.address && !data.body.failed)
            VECTOR_PUSH(image->segments, segment);
    }
}

bool wasm_read(struct image *image, struct error *error)
{
    image->format = FORMAT_WASM;
    struct cursor module = cursor_at(image->contents, HEADER_SIZE);
    struct section names = {0};
    uint32_t names_region = 0;
    uint64_t imported = 0;
    VECTOR_PUSH(image->regions,
                (struct region){.name = BYTES("[WASM Header]"), .file_size = HEADER_SIZE});
    while (cursor_more(&module)) {
        struct section section = read_section(&module);
        if (section.id == IMPORT) {
            imported = count_imported_functions(section.body);
        } else if (section.id == CUSTOM && bytes_is(section.name, "name")) {
            names = section;
            names_region = image->regions.count;
        } else if (section.id == DATA) {
            add_segments(image, section);
        } else if (section.id == CODE && !add_functions(image, section, image->regions.count)) {
            cursor_fail(&module);
        }
        VECTOR_PUSH(image->regions,
                    (struct region){.name = section.name,
                                    .offset = (uint64_t)(section.whole.at - image->contents.at),
                                    .file_size = section.whole.size});
    }
    if (!cursor_more(&names.body) && image->load && !module.failed)
        wasm_symbols_read(image, imported);
    name_functions(image, names, names_region, imported);
    return !module.failed ||
           error_set(error,
                     "the WebAssembly module is cut short or damaged: a section does not fit it");
}

/* A Webcil assembly is the module's second data segment. */
struct bytes wasm_find_webcil(struct bytes contents)
{
    for (struct cursor module = cursor_at(contents, HEADER_SIZE); cursor_more(&module);) {
        struct section section = read_section(&module);
        if (section.id != DATA || cursor_leb128(&section.body) != 2)
            continue;
        read_segment(&section);
        struct bytes second = read_segment(&section).contents;
        if (bytes_has_prefix(second, "WbIL"))
            return second;
    }
    return BYTES("");
}

bool wasm_recognises(struct bytes head)
{
    return bytes_has_prefix_bytes(head, BYTES("\0asm"));
}
