#include "loaders/dotnet/members.h"

#include "loaders/dotnet/spelling.h"
#include "model/base/limits.h"

struct members {
    const struct load *load;
    struct build *build;
    const struct metadata *metadata;
    struct types types;
    struct member_items *items;
    entity_id *methods;          /* by row, less one */
    struct map first_parameters; /* from a generic type or method to its first GenericParam row */
    struct map field_addresses, class_sizes;
    struct map counted; /* addresses */
    uint32_t next_method, next_field;
    int64_t allowance; /* of name bytes */
    struct text text;
};

static void index_table(const struct members *members, enum table_number table, unsigned key,
                        int value, struct map *map)
{
    for (uint32_t number = 1; number <= members->metadata->tables[table].count; number++) {
        token row = token_of(table, number);
        uint32_t cell = value < 0 ? row : metadata_cell(members->metadata, row, (unsigned)value);
        if (cell != MAP_NONE)
            map_add(map, hash_join(0, metadata_link(members->metadata, row, key)), cell);
    }
}

static struct generics generics_of(const struct members *members, token owner)
{
    token first = map_get(&members->first_parameters, hash_join(0, owner));
    struct generics generics = {.first_name = first == MAP_NONE ? 0 : first};
    while (generics.first_name &&
           metadata_link(members->metadata, first + generics.count, GENERIC_PARAM_OWNER) == owner)
        generics.count++;
    return generics;
}

/* Takes the text that has been written as the name or symbol of something. */
static struct bytes keep_text(struct members *members)
{
    struct bytes kept = arena_copy(members->build->arena, text_bytes(&members->text));
    members->allowance -= (int64_t)kept.size;
    members->text.size = 0;
    return kept;
}

/* The trimmer adds the module to the name of a type that other assemblies cannot see. */
static bool is_hidden(const struct members *members, const struct named_type *type)
{
    enum { VISIBILITY = 7, NOT_PUBLIC = 0, PRIVATE = 3, INTERNAL = 5, PRIVATE_PROTECTED = 6 };
    for (const struct named_type *level = type; level; level = level->outer) {
        uint32_t visibility =
            metadata_cell(members->metadata, level->row, TYPE_DEF_FLAGS) & VISIBILITY;
        if (visibility == PRIVATE || visibility == INTERNAL || visibility == PRIVATE_PROTECTED ||
            (visibility == NOT_PUBLIC && level == type))
            return true;
    }
    return false;
}

static void write_member_label(const struct spelling *spelling, const char *prefix,
                               struct cursor *signature, const struct named_type *owner,
                               struct bytes name)
{
    text_add_string(spelling->text, prefix);
    spell_type(spelling, signature, SPELL_TRIMMER);
    text_add_char(spelling->text, ' ');
    spell_named(spelling, owner, SPELL_TRIMMER);
    text_add_string(spelling->text, "::");
    text_add(spelling->text, name);
}

static void add_sized(struct members *members, struct entity entity, enum role role,
                      uint32_t address, uint32_t size)
{
    uint32_t number = members->build->items.count;
    bool shared = size && map_add(&members->counted, hash_join(0, address), number) != number;
    struct item *item =
        build_add_item(members->build, build_add(members->build, entity), role, shared ? 0 : size);
    item->flags = shared ? ITEM_SHARED_BODY : 0;
    if (size)
        item->offset = load_offset(members->load, pe_at(members->metadata->pe, address).rest.at);
    item_set_symbol(item, keep_text(members));
}

static bool add_method(struct members *members, struct spelling spelling,
                       const struct named_type *owner, token row)
{
    enum { CODE_TYPE = 3, IL = 0 };
    const struct metadata *metadata = members->metadata;
    struct bytes name = metadata_string(metadata, row, METHOD_NAME);
    struct cursor signature = metadata_blob(metadata, row, METHOD_SIGNATURE);
    struct cursor checked = signature;
    struct digest digest = {identity_of_name(name), name.size};
    bool generic = signature_digest_method(&members->types, &checked, &digest) > 0;
    uint32_t address = metadata_cell(metadata, row, METHOD_RVA);
    uint32_t size = 0;
    bool has_body = address && (metadata_cell(metadata, row, METHOD_CODE_FLAGS) & CODE_TYPE) == IL;
    if (checked.failed || digest.spelled_size > LIMIT_NAME_SIZE ||
        (has_body && metadata_method_code(metadata, row, &size).failed))
        return false;
    spelling.of_method = generics_of(members, row);
    spell_method(&spelling, name, signature);
    struct entity method = entity_named(owner->entity, KIND_METHOD, keep_text(members));
    entity_identify(&method, digest.identity);
    method.flags = generic ? ENTITY_GENERIC : 0;

    struct element function = signature_read_method(&signature);
    write_member_label(&spelling, "Method:", &signature, owner, name);
    spell_list(&spelling, &signature, function.children - 1, "()", SPELL_TRIMMER);
    members->items->methods[token_row(row) - 1] = (item_id)members->build->items.count;
    add_sized(members, method, ROLE_METHOD, address, size);
    members->methods[token_row(row) - 1] = VECTOR_LAST(members->build->items).entity;
    return true;
}

static bool add_field(struct members *members, struct spelling spelling,
                      const struct named_type *owner, token row)
{
    uint32_t address = map_get(&members->field_addresses, hash_join(0, row));
    if (address == MAP_NONE)
        return true;
    struct cursor signature = metadata_blob(members->metadata, row, FIELD_SIGNATURE);
    cursor_u8(&signature);
    struct cursor checked = signature;
    struct digest digest = {0};
    signature_digest(&members->types, &checked, 1, &digest);
    if (checked.failed || digest.spelled_size > LIMIT_NAME_SIZE)
        return false;
    checked = signature;
    struct element type = signature_read_element(&members->types, &checked);
    uint32_t size = type.type ? map_get(&members->class_sizes, hash_join(0, type.type->row))
                    : type.form < PRIMITIVES ? primitives[type.form].size
                                             : 0;
    /* Data that is all zeroes can lie beyond what the file holds. */
    if (size == MAP_NONE ||
        pe_within(members->metadata->pe, (struct pe_range){address, size}).failed)
        size = 0;
    struct bytes name = metadata_string(members->metadata, row, FIELD_NAME);
    write_member_label(&spelling, "Field:", &signature, owner, name);
    members->items->fields[token_row(row) - 1] = (item_id)members->build->items.count;
    add_sized(members, entity_named(owner->entity, KIND_FIELD, name), ROLE_FIELD_DATA, address,
              size);
    return true;
}

static bool add_type(struct members *members, token row)
{
    const struct named_type *type = types_find(&members->types, row);
    entity_id entity = types_entity(&members->types, members->build, row);
    struct spelling spelling = spelling_start(&members->types, &members->text);
    spelling.of_type = generics_of(members, row);
    if (token_row(row) > 1) {
        text_add_string(&members->text, "TypeDef:");
        spell_named(&spelling, type, SPELL_TRIMMER);
        if (is_hidden(members, type))
            text_format(
                &members->text, ":%.*s",
                BYTES_PRINT(metadata_string(members->metadata, token_of(MODULE, 1), MODULE_NAME)));
        members->items->types[token_row(row) - 1] = (item_id)members->build->items.count;
        struct item *item = build_add_item(members->build, entity, ROLE_TYPE, 0);
        item->flags = ITEM_PART;
        item_set_symbol(item, keep_text(members));
    }
    bool added = true;
    for (uint32_t end = metadata_list_end(members->metadata, row, TYPE_DEF_METHODS, METHOD_DEF);
         added && members->next_method < end;)
        added = add_method(members, spelling, type, token_of(METHOD_DEF, members->next_method++)) &&
                members->allowance > 0;
    for (uint32_t end = metadata_list_end(members->metadata, row, TYPE_DEF_FIELDS, FIELD);
         added && members->next_field < end;)
        added = add_field(members, spelling, type, token_of(FIELD, members->next_field++)) &&
                members->allowance > 0;
    return added && members->allowance > 0;
}

bool members_add(const struct load *load, const struct metadata *metadata, struct module *module,
                 struct member_items *items, struct error *error)
{
    struct build *build = load->build;
    items->types = memory_none(metadata->tables[TYPE_DEF].count, sizeof(item_id));
    items->methods = memory_none(metadata->tables[METHOD_DEF].count, sizeof(item_id));
    items->fields = memory_none(metadata->tables[FIELD].count, sizeof(item_id));
    struct members members = {.load = load,
                              .build = build,
                              .metadata = metadata,
                              .items = items,
                              .next_method = 1,
                              .next_field = 1,
                              .allowance = (int64_t)metadata->pe->file.size * LIMIT_NAME_GROWTH};
    if (!types_read(&members.types, metadata, build, error))
        return false;
    members.types.assemblies[0] = module->assembly;
    members.methods =
        arena_zeroed(build->arena, metadata->tables[METHOD_DEF].count, sizeof(entity_id));
    index_table(&members, GENERIC_PARAM, GENERIC_PARAM_OWNER, -1, &members.first_parameters);
    index_table(&members, FIELD_RVA, FIELD_RVA_FIELD, FIELD_RVA_ADDRESS, &members.field_addresses);
    index_table(&members, CLASS_LAYOUT, CLASS_LAYOUT_TYPE, CLASS_LAYOUT_SIZE, &members.class_sizes);
    uint32_t number = 1;
    while (number <= metadata->tables[TYPE_DEF].count &&
           add_type(&members, token_of(TYPE_DEF, number)))
        number++;
    module->types = members.types;
    module->methods = members.methods;
    module->method_count = members.next_method - 1;
    map_free(&members.first_parameters);
    map_free(&members.field_addresses);
    map_free(&members.class_sizes);
    map_free(&members.counted);
    text_free(&members.text);
    return number > metadata->tables[TYPE_DEF].count ||
           error_set(error, "a member of type %u is damaged, or goes beyond a limit on names",
                     number);
}

void member_items_free(struct member_items *items)
{
    free(items->types);
    free(items->methods);
    free(items->fields);
}
