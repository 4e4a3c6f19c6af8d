/* Names a stripped program's methods as its own stack traces would: from the stack trace map, or
 * else from the map that reflection calls them through. */
#include "loaders/executable/native_format.h"
#include "loaders/executable/operands.h"
#include "loaders/executable/rows.h"
#include "loaders/executable/stack_trace.h"
#include "loaders/executable/stripped.h"

/* `methods` goes from an address to an entity. Where several methods share code, the first has it.
 */
static void add_name(struct map *methods, uint64_t address, entity_id entity)
{
    if (entity != NO_ENTITY)
        map_add(methods, hash_join(0, address), entity);
}

static void read_frames(struct stripped *stripped, struct map *methods)
{
    struct metadata_names *names = &stripped->names;
    frames all = {0};
    stack_trace_read(stripped->program, stripped->tables->spans[TABLE_STACK_TRACE], &all);
    map_reserve(methods, all.count);
    entity_id entity = NO_ENTITY;
    for (uint32_t i = 0; i < all.count; i++) {
        struct frame_name name = all.at[i].name;
        /* The instantiations of one method follow one another. */
        if (i == 0 || memcmp(&name, &all.at[i - 1].name, sizeof name) != 0)
            entity = metadata_names_method(
                names, metadata_names_type(names, record_handle_of(&names->format, name.type)),
                name.name, name.signature);
        add_name(methods, all.at[i].address, entity);
    }
    free(all.at);
}

/* Reflection calls a struct's method through a stub, which steps over the box's type and jumps. */
static uint64_t beyond_unboxing_stub(const struct image *image, uint64_t address)
{
    enum { FIRST_INSTRUCTION = 4 };
    if (range_has(image->managed_code, address))
        return address;
    address += FIRST_INSTRUCTION;
    struct cursor jump = image_cursor_at(image, address);
    if (image->processor == PROCESSOR_ARM64)
        return arm64_operand_of(cursor_u32(&jump), address).target;
    struct span code = {jump.rest, address};
    return cursor_u8(&jump) == JUMP ? span_read_relative(code, &jump) + sizeof(int32_t) : 0;
}

/* Each entry has flags, the method's metadata, its type and perhaps its code. */
static void read_invoke_map(struct stripped *stripped, struct map *methods)
{
    const struct runtime_tables *tables = stripped->tables;
    native_entries entries = {0};
    native_list_hashtable(tables->spans[TABLE_INVOKE_MAP].contents, &entries);
    for (uint32_t i = 0; i < entries.count; i++) {
        struct cursor *record = &entries.at[i].record;
        uint32_t flags = native_read_number(record);
        struct handle method =
            record_handle_of(&stripped->names.format, native_read_number(record));
        uint64_t type = runtime_tables_follow(tables, TABLE_COMMON_REFERENCES, record);
        uint64_t code = runtime_tables_follow(tables, TABLE_COMMON_REFERENCES, record);
        if (record->failed || !(flags & INVOKE_HAS_CODE) ||
            (tables->version < HEADER_OF_NET_10 && !(flags & INVOKE_HAS_METADATA)))
            continue;
        add_name(methods, beyond_unboxing_stub(stripped->program->image, code),
                 metadata_names_definition(&stripped->names, stripped_type_at(stripped, type),
                                           method.offset));
    }
    free(entries.at);
}

static item_id add_nameless_row(struct build *build, bool uses_names)
{
    entity_id row = rows_add_group(
        build, "Methods with no name",
        uses_names ? "Code that the program's tables do not name: mostly stubs that the compiler "
                     "made, such as those that reflection and delegates call through."
                   : "A build has StackTraceSupport=false, so it does not name its methods. Its "
                     "mstat or its symbols would.");
    return rows_add_item(build, row, ROLE_METHOD);
}

void stripped_name_methods(struct stripped *stripped, bool uses_names)
{
    struct build *build = stripped->program->build;
    struct address_range code = stripped->program->image->managed_code;
    struct map methods = {0};
    if (uses_names) {
        read_frames(stripped, &methods);
        read_invoke_map(stripped, &methods);
    }
    item_id nameless = add_nameless_row(build, uses_names);
    item_id owner = nameless;
    for (uint32_t i = 0; i < stripped->functions.count; i++) {
        struct function *function = &stripped->functions.at[i];
        if (!function->is_handler) {
            entity_id entity = (entity_id)map_get(&methods, hash_join(0, function->address));
            owner = entity == NO_ENTITY ? nameless : (item_id)build->items.count;
            if (entity != NO_ENTITY)
                build_add_item(build, entity, ROLE_METHOD, 0);
        }
        uint64_t end =
            i + 1 < stripped->functions.count ? function[1].address : code.start + code.size;
        function->owner = owner;
        build->items.at[owner].size +=
            function->length ? function->length : (uint32_t)(end - function->address);
    }
    map_free(&methods);
}
