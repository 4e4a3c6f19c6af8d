#include "loaders/precompiled/mono_image.h"

#include "loaders/executable/operands.h"
#include "loaders/precompiled/mono_file_info.h"
#include "loaders/symbols/reference.h"

const char *const mono_table_names[POINTERS] = {
    [METHOD_ADDRESSES] = "method_addresses",
    [8] = "llvm_unbox_tramp_indexes",
    [9] = "llvm_unbox_trampolines",
    [BLOB] = "blob",
    [11] = "class_name_table",
    [12] = "class_info_offsets",
    [13] = "method_info_offsets",
    [14] = "ex_info_offsets",
    [15] = "extra_method_info_offsets",
    [16] = "extra_method_table",
    [17] = "got_info_offsets",
    [18] = "llvm_got_info_offsets",
    [19] = "image_table",
    [20] = "weak_field_indexes",
    [21] = "method_flags_table",
    [25] = "specific_trampolines",
    [26] = "static_rgctx_trampolines",
    [27] = "imt_trampolines",
    [28] = "gsharedvt_arg_trampolines",
    [29] = "ftnptr_arg_trampolines",
    [30] = "unbox_arbitrary_trampolines",
    [35] = "unwind_info",
    [36] = "unbox_trampolines",
    [38] = "unbox_trampoline_addresses",
};

struct mono_file_info {
    const struct image *image;
    struct build *build;
    uint64_t pointers[POINTERS];
    uint32_t method_count;
    entity_id assembly;
    pieces *found;
};

/* Returns the address of mono_aot_file_info in a stripped image. Returns 0 if there is none, or if
 * the code has symbols, which then name the methods. */
static uint64_t find_info(const struct image *image)
{
    uint64_t address = 0;
    for (uint32_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        if (image->regions.at[symbol->region].is_code)
            return 0;
        if (bytes_is(symbol->name, "mono_aot_file_info"))
            address = symbol_address(image, symbol);
    }
    return address;
}

static bool read_info(struct mono_file_info *mono, uint64_t address)
{
    enum { WORD = 8, SIZES_BEFORE_COUNT = 5 };
    const struct image *image = mono->image;
    struct cursor info = image_cursor_at(image, address);
    uint32_t version = cursor_u32(&info);
    cursor_take(&info,
                sizeof(uint32_t) + (size_t)POINTERS * WORD + SIZES_BEFORE_COUNT * sizeof(uint32_t));
    mono->method_count = cursor_u32(&info);
    for (uint32_t i = 0; i < image->relocations.count; i++) {
        uint64_t index = (image->relocations.at[i].address - address - WORD) / WORD;
        if (index < POINTERS)
            mono->pointers[index] = image->relocations.at[i].target;
    }
    bool is_known = version >= EARLIEST_VERSION && version <= LATEST_VERSION && !info.failed &&
                    image->processor != PROCESSOR_OTHER && mono->pointers[CODE_START] &&
                    mono->pointers[CODE_START] <= mono->pointers[CODE_END];
    if (!is_known) {
        mono->build->traits |= BUILD_PARTLY_READ;
        build_note(mono->build,
                   arena_format(mono->build->arena,
                                "A stripped Mono image of format %u is left whole: whybig reads %d "
                                "to %d, for arm64 and x64, compiled without LLVM.",
                                version, EARLIEST_VERSION, LATEST_VERSION));
    }
    return is_known;
}

/* The first three parts of a GUID are stored with their bytes reversed. */
static struct bytes read_guid(struct cursor text, struct arena *arena)
{
    static const uint8_t places[] = {6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
    struct bytes guid = cursor_string(&text);
    char *stored = arena_room(arena, sizeof places);
    for (size_t i = 0; i < sizeof places; i++) {
        char digits[] = {bytes_peek(guid, places[i]), bytes_peek(guid, places[i] + 1U), '\0'};
        stored[i] = (char)strtoul(digits, NULL, 16);
    }
    return (struct bytes){stored, sizeof places};
}

static void add_piece(struct mono_file_info *mono, uint64_t address, const char *group,
                      const char *name, enum role role)
{
    entity_id entity = build_group(mono->build, mono->assembly, group);
    if (name)
        entity = build_intern(mono->build, entity_named(entity, KIND_SYMBOL, bytes_of(name)));
    VECTOR_PUSH(*mono->found, (struct piece){.address = address, .entity = entity, .role = role});
}

/* Mono's table of methods has one call instruction for each. False if the table is cut short. */
static bool add_methods(struct mono_file_info *mono, const struct reference *reference,
                        const struct module *module)
{
    bool is_x64 = mono->image->processor == PROCESSOR_X64;
    uint64_t address = mono->pointers[METHOD_ADDRESSES];
    struct cursor table = image_cursor_at(mono->image, address);
    for (uint32_t i = 0; i < mono->method_count && !table.failed;
         i++, address += sizeof(uint32_t) + is_x64) {
        cursor_take(&table, is_x64);
        uint32_t word = cursor_u32(&table);
        uint64_t code = is_x64 ? address + 1 + sizeof word + (uint64_t)(int64_t)(int32_t)word
                               : arm64_operand_of(word, address).target;
        if (code < mono->pointers[CODE_START] || code >= mono->pointers[CODE_END])
            continue;
        if (module && i < module->method_count)
            VECTOR_PUSH(*mono->found, (struct piece){.address = code,
                                                     .role = ROLE_PLAIN_METHOD,
                                                     .entity = reference_adopt(
                                                         reference, module->methods[i], mono->build,
                                                         mono->image->load->parent)});
        else
            add_piece(mono, code,
                      module ? "Instantiations and wrappers"
                             : "Methods whose assembly was not found",
                      NULL, module ? ROLE_WRAPPER : ROLE_PLAIN_METHOD);
    }
    VECTOR_PUSH(*mono->found, (struct piece){.address = address, .entity = NO_ENTITY});
    return !table.failed;
}

/* A table has no size, and runs up to the next piece. So the pointers that name no table become
 * pieces with no entity, which only end the table before them. */
static void add_tables(struct mono_file_info *mono)
{
    for (unsigned i = CODE_END; i < POINTERS; i++)
        if (mono->pointers[i] && !mono_table_names[i] && i != PLT)
            VECTOR_PUSH(*mono->found,
                        (struct piece){.address = mono->pointers[i], .entity = NO_ENTITY});
    for (unsigned i = CODE_END; i < POINTERS; i++)
        if (mono->pointers[i] && mono_table_names[i])
            add_piece(mono, mono->pointers[i], "Image tables", mono_table_names[i],
                      ROLE_MANAGED_DATA);
    if (mono->pointers[PLT] < mono->pointers[PLT_END])
        add_piece(mono, mono->pointers[PLT], "PLT stubs", NULL, ROLE_STUB);
}

bool mono_image_read(const struct image *image, pieces *found, struct error *error)
{
    const struct load *load = image->load;
    struct mono_file_info mono = {.image = image, .build = load->build, .found = found};
    uint64_t info = find_info(image);
    if (!info || !read_info(&mono, info))
        return true;
    const struct reference *reference = reference_of_assemblies(load->build, load->file, error);
    if (!reference)
        return false;
    const struct module *module = reference_find_module(
        reference, read_guid(image_cursor_at(image, mono.pointers[GUID]), load->build->arena));
    struct cursor name = image_cursor_at(image, mono.pointers[IMAGE_NAME]);
    mono.assembly = build_assembly(load->build, load->parent,
                                   bytes_take(cursor_string(&name), LIMIT_NAME_SIZE), 0);
    if (!module)
        build_note(load->build, "A stripped Mono image's methods are named by the assembly that it "
                                "was compiled from; keep that with it, or give --assemblies.");
    if (add_methods(&mono, reference, module))
        add_tables(&mono);
    else
        found->count = 0;
    pieces_lay_out(found, UINT64_MAX);
    return true;
}
