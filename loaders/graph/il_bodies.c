/* What a method's body and signature name, and what a type's declaration does. */
#include "loaders/dotnet/il.h"
#include "loaders/graph/il_graph.h"

/* A node whose references are being read. */
struct user {
    struct il_graph *il;
    const struct il_unit *unit;
    node_id node;
};

static void name_type(void *context, token type)
{
    const struct user *user = context;
    il_link(user->il, user->node, il_type(user->unit, type), IL_NAMES);
}

static void use_types(struct user user, struct cursor *signature, uint32_t count)
{
    signature_visit_types(&user.unit->module->types, signature, count,
                          (struct type_visitor){.visit = name_type, .context = &user});
}

static void use_type(struct user user, token type, uint32_t reason)
{
    il_link(user.il, user.node, il_type(user.unit, type), reason);
    if (token_table(type) == TYPE_SPEC) {
        struct cursor signature = metadata_blob(user.unit->metadata, type, TYPE_SPEC_SIGNATURE);
        use_types(user, &signature, 1);
    }
}

/* Says whether the parameter is annotated. The reason is its name, as in the compiler's graph. */
static bool use_annotated(struct user user, node_id method, uint32_t number, node_id argument)
{
    enum { CONSTRUCTORS = 0x7 };
    struct il_graph *il = user.il;
    uint32_t parameter = map_get(&il->annotations, hash_join(method, number));
    if (parameter == MAP_NONE || argument == NO_NODE)
        return false;
    uint32_t members = map_get(&il->kept_members, hash_join(method, number));
    struct bytes name =
        metadata_string(il_unit_of(il, method)->metadata, parameter, GENERIC_PARAM_NAME);
    uint32_t reason = map_add(&il->derived, hash_bytes(name), IL_REASONS + il->parameters.count);
    if (reason == IL_REASONS + il->parameters.count)
        VECTOR_PUSH(il->parameters, name);
    bool is_new = false;
    node_id annotation = il_derived(il, IL_ANNOTATION, user.node, &is_new);
    if (is_new)
        il_link(il, user.node, annotation, IL_NEEDS);
    il_link(il, annotation, il_reflected(il, argument, members & ~(uint32_t)CONSTRUCTORS), reason);
    return true;
}

static void use_arguments(struct user user, token instance)
{
    node_id method = il_method(user.unit, instance);
    struct generics generics = generics_of_method(user.unit->metadata, instance);
    for (uint32_t i = 0; i < generics.count && !generics.arguments.failed; i++) {
        struct cursor first = generics.arguments;
        struct element argument = signature_read_element(&user.unit->module->types, &first);
        bool is_kept = method != NO_NODE && argument.type &&
                       use_annotated(user, method, i, il_type(user.unit, argument.type->row));
        generics.arguments = is_kept ? first : generics.arguments;
        use_types(user, &generics.arguments, is_kept ? argument.children : 1);
    }
}

static void use_method(struct user user, token named, const char *instruction)
{
    struct il_graph *il = user.il;
    node_id method = il_method(user.unit, named);
    bool is_virtual =
        method != NO_NODE && il_method_flags(il, method) & METHOD_IS_VIRTUAL &&
        (strstr(instruction, "virt") || il_method_flags(il, method) & METHOD_IS_STATIC);
    uint32_t reason = strcmp(instruction, "newobj") == 0 ? IL_CREATES
                      : strstr(instruction, "ftn")       ? IL_DELEGATES
                      : strstr(instruction, "call")      ? IL_CALLS
                                                         : IL_NAMES;
    if (is_virtual && il->last_sources[method] != user.node)
        il_link(il, user.node, il_derived(il, IL_SLOT, method, NULL), IL_CALLS_VIRTUAL);
    il_link(il, user.node, method, reason);
}

static void use_token(struct user user, token named, const char *instruction)
{
    const struct metadata *metadata = user.unit->metadata;
    if (!metadata_has(metadata, named))
        return;
    enum table_number table = token_table(named);
    if (table == METHOD_DEF || table == MEMBER_REF || table == METHOD_SPEC)
        use_method(user, named, instruction);
    if (table == METHOD_SPEC) {
        use_arguments(user, named);
        named = metadata_link(metadata, named, METHOD_SPEC_METHOD);
        table = token_table(named);
    }
    uint32_t reason = strstr(instruction, "sfld") ? IL_USES_STATICS : IL_NAMES;
    if (table == FIELD)
        use_type(user, metadata_list_owner(metadata, named, TYPE_DEF, TYPE_DEF_FIELDS), reason);
    else if (table != MEMBER_REF)
        use_type(user, named, IL_NAMES);
    else if (il_method(user.unit, named) == NO_NODE ||
             token_table(metadata_link(metadata, named, MEMBER_REF_PARENT)) == TYPE_SPEC)
        use_type(user, metadata_link(metadata, named, MEMBER_REF_PARENT), reason);
}

static void read_method(struct user user)
{
    struct il_graph *il = user.il;
    const struct il_node method = il->nodes.at[user.node];
    const struct metadata *metadata = user.unit->metadata;
    struct bytes name = il_method_name(il, user.node);
    struct bytes code = metadata_cell(metadata, method.row, METHOD_RVA)
                            ? metadata_method_code(metadata, method.row, NULL).rest
                            : BYTES("");
    for (struct il_instruction instruction = {0}; il_next_token(code, &instruction);)
        use_token(user, (token)instruction.operand, instruction.name);
    struct cursor signature = metadata_blob(metadata, method.row, METHOD_SIGNATURE);
    use_types(user, &signature, signature_read_method(&signature).children);
    il_link(il, user.node, method.holder, IL_NEEDS);
    if (bytes_is(name, ".ctor"))
        il_link(il, user.node, (node_id)(method.holder + 1), IL_CREATES);
    if (bytes_is(name, ".cctor"))
        il_link(il, method.holder, user.node, IL_USES_STATICS);
}

/* A value needs no constructor, so its type is created once it is used. */
static void read_type(struct user user, uint32_t *next_field)
{
    const struct metadata *metadata = user.unit->metadata;
    token row = user.il->nodes.at[user.node].row;
    token base = metadata_link(metadata, row, TYPE_DEF_BASE);
    const struct named_type *named = types_find(&user.unit->module->types, base);
    const struct named_type *outer = types_find(&user.unit->module->types, row)->outer;
    use_type(user, base, IL_DERIVES);
    il_link(user.il, user.node, outer ? il_type(user.unit, outer->row) : user.unit->first_type,
            IL_NEEDS);
    if (named && bytes_is(named->space, "System") &&
        (bytes_is(named->name, "ValueType") || bytes_is(named->name, "Enum")))
        il_link(user.il, user.node, (node_id)(user.node + 1), IL_NEEDS);
    for (; *next_field < metadata_list_end(metadata, row, TYPE_DEF_FIELDS, FIELD); ++*next_field) {
        struct cursor signature =
            metadata_blob(metadata, token_of(FIELD, *next_field), FIELD_SIGNATURE);
        cursor_u8(&signature);
        use_types(user, &signature, 1);
    }
}

static void read_imports(struct il_graph *il, const struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    for (uint32_t number = 1; number <= metadata->tables[IMPL_MAP].count; number++) {
        token row = token_of(IMPL_MAP, number);
        struct bytes name = metadata_string(metadata, metadata_link(metadata, row, IMPL_MAP_MODULE),
                                            MODULE_REF_NAME);
        il_link(il, il_method(unit, metadata_link(metadata, row, IMPL_MAP_MEMBER)),
                il_named(il, IL_LIBRARY, il_library_stem(name)), IL_IMPORTS);
    }
}

struct bytes il_library_stem(struct bytes name)
{
    static const char *const endings[] = {".so", ".dylib", ".dll"};
    bytes_strip_prefix(&name, "lib");
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        bytes_strip_suffix(&name, endings[i]);
    return name;
}

void il_read_members(struct il_graph *il, const struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    uint32_t next_field = 1;
    for (node_id node = unit->first_type; node < unit->first_method; node += 2)
        read_type((struct user){il, unit, node}, &next_field);
    for (uint32_t number = 1; number <= metadata->tables[INTERFACE_IMPL].count; number++) {
        token row = token_of(INTERFACE_IMPL, number);
        use_type(
            (struct user){il, unit, il_type(unit, metadata_link(metadata, row, INTERFACE_CLASS))},
            metadata_link(metadata, row, INTERFACE_TYPE), IL_DERIVES);
    }
    for (uint32_t i = 0; i < unit->module->method_count; i++)
        read_method((struct user){il, unit, (node_id)(unit->first_method + i)});
    read_imports(il, unit);
    node_id entry = il_method(unit, metadata->entry_point);
    if (entry != NO_NODE &&
        bytes_equal(entity_text(build_entity(il->build, unit->module->assembly)),
                    il->build->entry_assembly))
        il_link(il, il_named(il, IL_ROOT, BYTES("Entry point")), entry, IL_CALLS);
}
