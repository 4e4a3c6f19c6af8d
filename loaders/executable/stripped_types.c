/* The types of a stripped program, which reflection's tables point to. */
#include "loaders/executable/native_format.h"
#include "loaders/executable/rows.h"
#include "loaders/executable/stripped.h"

enum { WORD = 8 };

static bool has_mstat(const struct stripped *stripped)
{
    return stripped->program->build->traits & BUILD_MSTAT;
}

/* A type has a header, its virtual methods and its interfaces. A few relative pointers follow, and
 * in an instantiation one is to its definition. Which one depends on the release and on the type.
 */
entity_id stripped_type_at(const struct stripped *stripped, uint64_t address)
{
    enum { COUNTS_FIELD = 16, HEADER_SIZE = 24, MOST_POINTERS = 7 };
    entity_id entity = (entity_id)map_get(&stripped->definitions, hash_join(0, address));
    if (entity != NO_ENTITY)
        return entity;
    struct cursor counts = program_cursor_at(stripped->program, address + COUNTS_FIELD);
    uint64_t slots = cursor_u16(&counts);
    address += HEADER_SIZE + WORD * (slots + cursor_u16(&counts));
    struct cursor pointers = program_cursor_at(stripped->program, address);
    struct span rest = {pointers.rest, address};
    for (int i = 0; i < MOST_POINTERS; i++) {
        entity = (entity_id)map_get(&stripped->definitions,
                                    hash_join(0, span_read_relative(rest, &pointers)));
        if (entity != NO_ENTITY && !pointers.failed)
            return entity;
    }
    return NO_ENTITY;
}

static void add_type(struct stripped *stripped, uint64_t address, item_id owner)
{
    program_add(stripped->program, (struct object){.address = address,
                                                   .owner = owner,
                                                   .cost = COST_DATA,
                                                   .origin = FROM_COMPILER,
                                                   .is_type = true,
                                                   .is_open_ended = true});
}

/* Each entry of the type map has a type and its metadata. */
static void add_definitions(struct stripped *stripped)
{
    struct build *build = stripped->program->build;
    struct map records = {0}; /* from an entity to the mstat's item for that type */
    for (item_id id = 0; has_mstat(stripped) && id < build->items.count; id++)
        if (build_item(build, id)->role == ROLE_TYPE)
            map_add(&records, hash_join(0, build_item(build, id)->entity), id);
    native_entries entries = {0};
    native_list_hashtable(stripped->tables->spans[TABLE_TYPE_MAP].contents, &entries);
    for (uint32_t i = 0; i < entries.count; i++) {
        struct cursor *record = &entries.at[i].record;
        uint64_t address = runtime_tables_follow(stripped->tables, TABLE_COMMON_REFERENCES, record);
        entity_id entity =
            metadata_names_type(&stripped->names, record_handle_of(&stripped->names.format,
                                                                   native_read_number(record)));
        if (record->failed || entity == NO_ENTITY)
            continue;
        map_add(&stripped->definitions, hash_join(0, address), entity);
        add_type(stripped, address,
                 has_mstat(stripped) ? (item_id)map_get(&records, hash_join(0, entity))
                                     : rows_add_item(build, entity, ROLE_TYPE));
    }
    free(entries.at);
    map_free(&records);
}

/* Instantiations, arrays and pointers: the types that are made from a definition. */
struct made_types {
    VECTOR(struct sort_entry) order; /* by address; the value says whether it has an element */
    struct map with_elements;
};

static void list_made_types(const struct stripped *stripped, struct made_types *made)
{
    static const enum table_id maps[] = {TABLE_GENERIC_TYPES, TABLE_ARRAY_MAP, TABLE_POINTER_MAP,
                                         TABLE_BY_REFERENCE_MAP};
    for (size_t map = 0; map < COUNT_OF(maps); map++) {
        bool has_element = maps[map] != TABLE_GENERIC_TYPES;
        native_entries entries = {0};
        native_list_hashtable(stripped->tables->spans[maps[map]].contents, &entries);
        for (uint32_t i = 0; i < entries.count; i++) {
            uint64_t address = runtime_tables_follow(
                stripped->tables, has_element ? TABLE_COMMON_REFERENCES : TABLE_NATIVE_REFERENCES,
                &entries.at[i].record);
            if (!entries.at[i].record.failed)
                VECTOR_PUSH(made->order,
                            (struct sort_entry){.major = address, .value = has_element});
            if (has_element)
                map_add(&made->with_elements, hash_join(0, address), 0);
        }
        free(entries.at);
    }
    sort_entries(made->order.at, made->order.count);
}

/* A type's second word is its element, if it has one. */
static entity_id definition_at(const struct stripped *stripped, const struct made_types *made,
                               uint64_t address)
{
    for (int depth = 0; depth < LIMIT_SIGNATURE_DEPTH &&
                        map_get(&made->with_elements, hash_join(0, address)) != MAP_NONE;
         depth++)
        address = program_pointer(stripped->program, address + WORD);
    return stripped_type_at(stripped, address);
}

/* An mstat's types, in lists by definition. It has them in the order of their addresses. */
struct listed_types {
    struct map firsts; /* by definition, and whether they have an element */
    item_id *nexts;
};

static struct listed_types list_records(const struct build *build)
{
    struct listed_types listed = {.nexts =
                                      memory_resize(NULL, build->items.count, sizeof(item_id))};
    for (uint32_t id = build->traits & BUILD_MSTAT ? build->items.count : 0; id-- > 0;) {
        const struct entity *type = build_entity(build, build->items.at[id].entity);
        if (build->items.at[id].role != ROLE_TYPE ||
            !(type->flags & (ENTITY_INSTANCE | ENTITY_DERIVED)))
            continue;
        struct map_slot *first =
            map_claim(&listed.firsts, hash_join(type->parent, !(type->flags & ENTITY_INSTANCE)));
        listed.nexts[id] = (item_id)first->value;
        first->value = id;
    }
    return listed;
}

/* The last of a list stays first, and takes any that are left over. */
static item_id take_record(struct listed_types *listed, uint64_t key)
{
    item_id id = (item_id)map_get(&listed->firsts, key);
    if (id != NO_ITEM && listed->nexts[id] != NO_ITEM)
        map_claim(&listed->firsts, key)->value = listed->nexts[id];
    return id;
}

static void add_made_types(struct stripped *stripped)
{
    struct build *build = stripped->program->build;
    struct made_types made = {0};
    list_made_types(stripped, &made);
    struct listed_types listed = list_records(build);
    for (uint32_t i = 0; i < made.order.count; i++) {
        struct sort_entry type = made.order.at[i];
        entity_id definition = definition_at(stripped, &made, type.major);
        add_type(stripped, type.major,
                 definition == NO_ENTITY ? NO_ITEM
                 : has_mstat(stripped)   ? take_record(&listed, hash_join(definition, type.value))
                                         : rows_add_item(build, definition, ROLE_TYPE));
    }
    free(made.order.at);
    map_free(&made.with_elements);
    free(listed.nexts);
    map_free(&listed.firsts);
}

void stripped_add_types(struct stripped *stripped)
{
    add_definitions(stripped);
    add_made_types(stripped);
}
