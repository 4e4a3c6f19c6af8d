#include "loaders/dotnet/record_owners.h"

#include "loaders/dotnet/il.h"
#include "loaders/dotnet/method_data.h"

struct owning {
    const struct load *load;
    const struct module *module;
    const struct metadata *metadata;
    const struct member_items *items;
    struct claims claims;
    entity_id literals; /* the parent of their raw rows */
    int64_t allowance;  /* of IL bytes, since the bodies of a damaged file can overlap */
};

/* A column that has the first of a run of rows, which ends where the next row's run begins. */
struct member_list {
    enum table_number table;
    unsigned column;
    enum table_number members;
    uint32_t next; /* the first member that no run has had, so that runs never overlap */
};

static struct member_list list_of(enum table_number table, unsigned column,
                                  enum table_number members)
{
    return (struct member_list){.table = table, .column = column, .members = members, .next = 1};
}

/* The next member of the list's row `number`, or 0 when it has no more. */
static token next_member(const struct metadata *metadata, struct member_list *list, uint32_t number)
{
    uint32_t end =
        metadata_list_end(metadata, token_of(list->table, number), list->column, list->members);
    return list->next < end ? token_of(list->members, list->next++) : 0;
}

/* The first type is <Module>, which stands for the assembly and has no item. */
static token type_as_owner(uint32_t number)
{
    return number == 1 ? WHOLE_ASSEMBLY : token_of(TYPE_DEF, number);
}

/* Compilers keep the data of array initialisers in this type, in fields that are named by a hash.
 */
static bool holds_data_of_methods(const struct owning *owning, uint32_t number)
{
    const struct named_type *type = types_find(&owning->module->types, token_of(TYPE_DEF, number));
    return bytes_has_prefix(type->name, "<PrivateImplementationDetails>");
}

static void take_assembly(struct owning *owning)
{
    static const enum table_number tables[] = {MODULE,     ASSEMBLY,      ASSEMBLY_REF,
                                               FILE_TABLE, EXPORTED_TYPE, MANIFEST_RESOURCE};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (uint32_t number = 1; number <= owning->metadata->tables[tables[i]].count; number++)
            claims_take_row(&owning->claims, WHOLE_ASSEMBLY, token_of(tables[i], number));
    claims_take_dependents(&owning->claims);
}

/* Takes the fields of all other types, or those of the types that hold the data of methods. */
static void take_fields(struct owning *owning, bool of_methods)
{
    struct member_list fields = list_of(TYPE_DEF, TYPE_DEF_FIELDS, FIELD);
    for (uint32_t number = 1; number <= owning->metadata->tables[TYPE_DEF].count; number++) {
        bool is_wanted = holds_data_of_methods(owning, number) == of_methods;
        for (token field; (field = next_member(owning->metadata, &fields, number));)
            if (is_wanted)
                claims_take_row(&owning->claims, type_as_owner(number), field);
    }
}

static void take_methods(struct owning *owning)
{
    struct member_list parameters = list_of(METHOD_DEF, METHOD_PARAMETERS, PARAM);
    for (uint32_t number = 1; number <= owning->module->method_count; number++) {
        token method = token_of(METHOD_DEF, number);
        claims_take_row(&owning->claims, method, method);
        for (token parameter; (parameter = next_member(owning->metadata, &parameters, number));)
            claims_take_row(&owning->claims, method, parameter);
    }
}

/* Properties and events are listed by a map, whose rows name their types. Both maps have the same
 * columns. */
static void take_mapped(struct owning *owning, enum table_number map, enum table_number members)
{
    const struct metadata *metadata = owning->metadata;
    struct member_list list = list_of(map, PROPERTY_MAP_LIST, members);
    for (uint32_t number = 1; number <= metadata->tables[map].count; number++) {
        token owner = claims_owner(
            &owning->claims, metadata_link(metadata, token_of(map, number), PROPERTY_MAP_TYPE));
        for (token member; (member = next_member(metadata, &list, number));)
            if (owner)
                claims_take_row(&owning->claims, owner, member);
    }
}

static void take_declarations(struct owning *owning)
{
    for (uint32_t number = 1; number <= owning->metadata->tables[TYPE_DEF].count; number++)
        claims_take_row(&owning->claims, type_as_owner(number), token_of(TYPE_DEF, number));
    take_fields(owning, false);
    take_methods(owning);
    take_mapped(owning, PROPERTY_MAP, PROPERTY);
    take_mapped(owning, EVENT_MAP, EVENT);
    claims_take_dependents(&owning->claims);
}

static void take_operand(struct owning *owning, token method, token operand)
{
    enum { USER_STRING = 0x70 };
    struct build *build = owning->load->build;
    entity_id entity = owning->module->methods[token_row(method) - 1];
    if (operand >> 24 == USER_STRING) {
        struct bytes entry = claims_take_literal(&owning->claims, token_row(operand));
        if (entry.size)
            method_data_add_literal(build, entity, owning->literals, entry)->offset =
                load_offset(owning->load, entry.at);
    } else if (token_table(operand) != FIELD) {
        claims_take_reference(&owning->claims, method, operand);
    } else if (metadata_has(owning->metadata, operand) && !claims_owner(&owning->claims, operand)) {
        /* Only the fields that hold the data of methods are still unclaimed. */
        claims_take_row(&owning->claims, method, operand);
        item_id data = owning->items->fields[token_row(operand) - 1];
        if (data != NO_ITEM)
            method_data_adopt_field(build, entity, data);
    }
}

/* `section` is what follows a method's code: alignment, a header and exception clauses. */
static void take_caught_types(struct owning *owning, token method, struct cursor section,
                              size_t code_size)
{
    enum { FAT_CLAUSES = 0x40, CATCH = 0 };
    cursor_take(&section, -code_size % 4);
    bool is_fat = cursor_u32(&section) & FAT_CLAUSES;
    while (cursor_more(&section)) {
        uint32_t kind = is_fat ? cursor_u32(&section) : cursor_u16(&section);
        cursor_take(&section, is_fat ? 16 : 6);
        token caught = cursor_u32(&section);
        if (kind == CATCH)
            claims_take_reference(&owning->claims, method, caught);
    }
}

static void take_body(struct owning *owning, token method)
{
    enum { FAT_HEADER_SIZE = 12, LOCALS_OFFSET = 8 };
    const struct metadata *metadata = owning->metadata;
    uint32_t size = 0;
    struct bytes code = metadata_method_code(metadata, method, &size).rest;
    struct bytes body =
        bytes_take(pe_at(metadata->pe, metadata_cell(metadata, method, METHOD_RVA)).rest, size);
    size_t header_size = (size_t)(code.at - body.at);
    if (header_size == FAT_HEADER_SIZE) {
        struct cursor locals = cursor_at(body, LOCALS_OFFSET);
        claims_take_reference(&owning->claims, method, cursor_u32(&locals));
        take_caught_types(owning, method, cursor_at(body, header_size + code.size), code.size);
    }
    for (struct il_instruction instruction = {0}; il_next_token(code, &instruction);)
        take_operand(owning, method, (token)instruction.operand);
}

static void take_bodies(struct owning *owning)
{
    for (uint32_t number = 1; number <= owning->module->method_count; number++) {
        /* A method has no size if it has no IL, or shares that of an earlier one. */
        int64_t size = build_item(owning->load->build, owning->items->methods[number - 1])->size;
        owning->allowance -= size;
        if (size && owning->allowance >= 0)
            take_body(owning, token_of(METHOD_DEF, number));
    }
}

static void add_sizes(const struct owning *owning)
{
    struct build *build = owning->load->build;
    for (uint32_t i = 0; i < owning->metadata->tables[TYPE_DEF].count; i++)
        if (owning->items->types[i] != NO_ITEM)
            build->items.at[owning->items->types[i]].size = owning->claims.type_sizes[i];
    for (uint32_t i = 0; i < owning->module->method_count; i++)
        build_add_item(build, owning->module->methods[i], ROLE_METADATA,
                       owning->claims.method_sizes[i])
            ->flags = ITEM_PART;
}

struct owned_bytes record_owners_add(const struct load *load, const struct module *module,
                                     const struct member_items *items)
{
    struct owning owning = {.load = load,
                            .module = module,
                            .metadata = module->types.metadata,
                            .items = items,
                            .literals =
                                build_group(load->build, module->assembly, role_name(ROLE_STRING)),
                            .allowance = (int64_t)load->contents.size};
    claims_start(&owning.claims, &module->types);
    /* Declarations go before bodies, so that editing a body takes nothing from a declaration. */
    take_assembly(&owning);
    take_declarations(&owning);
    take_bodies(&owning);
    take_fields(&owning, true);
    claims_take_dependents(&owning.claims);
    add_sizes(&owning);
    struct owned_bytes owned = owning.claims.owned;
    claims_free(&owning.claims);
    return owned;
}
