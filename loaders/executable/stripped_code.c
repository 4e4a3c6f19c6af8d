/* The functions of a stripped program, which its unwind tables bound. */
#include "loaders/executable/stripped.h"
#include "model/build/measure.h"

/* The byte that begins a managed function's own data. What it has of the last two follows. */
enum { IS_HANDLER = 0x03, HAS_ASSOCIATED_DATA = 0x10, HAS_EH_INFO = 0x04 };

static uint8_t read_flags(const struct image *image, const struct function *function)
{
    struct cursor data = image_cursor_at(image, function->language_data);
    return cursor_u8(&data);
}

struct stripped stripped_start(struct program *program, const struct runtime_tables *tables)
{
    const struct image *image = program->image;
    struct stripped stripped = {
        .program = program,
        .tables = tables,
        .names = {.build = program->build,
                  .format =
                      record_format_of(tables->spans[TABLE_METADATA].contents, tables->version)}};
    VECTOR(struct sort_entry) order = {0};
    /* A function may have several records, of which the one with its data comes first. */
    for (uint32_t i = 0; i < image->unwinding.count; i++)
        if (range_has(image->managed_code, image->unwinding.at[i].function))
            VECTOR_PUSH(order, (struct sort_entry){.major = image->unwinding.at[i].function,
                                                   .minor = !image->unwinding.at[i].language_data,
                                                   .value = i});
    sort_entries(order.at, order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        const struct unwind_record *record = &image->unwinding.at[order.at[i].value];
        if (i > 0 && order.at[i - 1].major == record->function)
            continue;
        struct function function = {.address = record->function,
                                    .language_data = record->language_data,
                                    .system_data = record->system_data,
                                    .length = record->length,
                                    .owner = NO_ITEM};
        function.is_handler = i > 0 && read_flags(image, &function) & IS_HANDLER;
        VECTOR_PUSH(stripped.functions, function);
    }
    free(order.at);
    return stripped;
}

void stripped_free(struct stripped *stripped)
{
    metadata_names_free(&stripped->names);
    free(stripped->functions.at);
    map_free(&stripped->definitions);
}

bool stripped_join_methods(struct stripped *stripped)
{
    const struct build *build = stripped->program->build;
    struct function *functions = stripped->functions.at;
    uint32_t next = 0;
    for (item_id id = 0; id < build->items.count; id++) {
        uint64_t size = (uint64_t)item_cost(build, id, ACCOUNTING_INPUT, COST_CODE);
        if (size == 0)
            continue;
        if (next == stripped->functions.count || functions[next].is_handler ||
            functions[next].length > size)
            return false;
        uint64_t start = functions[next].address;
        for (; next < stripped->functions.count && functions[next].address - start < size; next++) {
            functions[next].owner = id;
            functions[next].is_handler = functions[next].address > start;
        }
    }
    return next > 0 && next == stripped->functions.count;
}

static void add_part(struct program *program, uint64_t address, item_id owner, enum cost cost)
{
    if (address)
        program_add(program,
                    (struct object){.address = address,
                                    .owner = owner,
                                    .cost = cost,
                                    .origin = owner == NO_ITEM ? FROM_POINTER : FROM_COMPILER,
                                    .is_open_ended = cost != COST_PADDING});
}

/* On Windows the pointer to it counts from the start of the image, and elsewhere from itself. */
static uint64_t find_eh_info(const struct image *image, const struct function *function)
{
    uint8_t flags = read_flags(image, function);
    uint64_t field =
        function->language_data + 1 + (flags & HAS_ASSOCIATED_DATA ? sizeof(int32_t) : 0);
    if (function->is_handler || !(flags & HAS_EH_INFO))
        return 0;
    struct cursor pointer = image_cursor_at(image, field);
    return (function->system_data ? 0 : field) + (uint64_t)(int32_t)cursor_u32(&pointer);
}

void stripped_add_code(struct stripped *stripped)
{
    struct program *program = stripped->program;
    const struct image *image = program->image;
    for (uint32_t i = 0; i < stripped->functions.count; i++) {
        const struct function *function = &stripped->functions.at[i];
        add_part(program, function->is_handler ? 0 : function->address, function->owner,
                 COST_PADDING);
        add_part(program, function->system_data, function->owner, COST_UNWIND);
        add_part(program, function->language_data, function->owner, COST_GC_INFO);
        add_part(program, find_eh_info(image, function), function->owner, COST_EH_INFO);
    }
    /* On Windows, native code follows in the same section. */
    add_part(program, image->managed_code.start + image->managed_code.size, NO_ITEM, COST_STUBS);
    for (uint32_t i = 0; i < image->unwinding.count; i++) {
        const struct unwind_record *record = &image->unwinding.at[i];
        const struct region *region = range_has(image->managed_code, record->function)
                                          ? NULL
                                          : image_region_at(image, record->function);
        if (!region || program->areas[region - image->regions.at] != AREA_CODE)
            continue;
        program_add(program, (struct object){.address = record->function,
                                             .name = BYTES(NAMELESS_FUNCTION),
                                             .size = record->length,
                                             .owner = NO_ITEM,
                                             .cost = COST_CODE,
                                             .origin = FROM_LIBRARY,
                                             .has_size = record->length > 0});
        /* Code with no record may follow. */
        add_part(program, record->length ? record->function + record->length : 0, NO_ITEM,
                 COST_CODE);
        add_part(program, record->system_data, NO_ITEM, COST_UNWIND);
    }
}
