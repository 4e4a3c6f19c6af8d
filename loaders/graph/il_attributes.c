/* What attributes need, the types that their arguments name, and the roots that they declare. */
#include "loaders/graph/il_graph.h"

node_id il_reflected(struct il_graph *il, node_id type, bool has_methods)
{
    bool is_new = false;
    node_id node = il_derived(il, has_methods ? IL_INVOKABLE : IL_CONSTRUCTIBLE, type, &is_new);
    struct il_methods methods = is_new ? il_methods_of(il, type) : (struct il_methods){0};
    if (is_new)
        il_link(il, node, type, IL_NEEDS);
    for (node_id method = methods.first; method < methods.end; method++)
        if (has_methods || bytes_is(il_method_name(il, method), ".ctor"))
            il_link(il, node, method, IL_REFLECTS);
    return node;
}

struct attribute {
    const struct il_unit *unit;
    token on, constructor;
    node_id owner;
    const struct named_type *type;
    struct cursor signature, value; /* from the first parameter on */
    uint32_t parameters;
};

static bool is_named(const struct attribute *attribute, const char *space, const char *name)
{
    return attribute->type && bytes_is(attribute->type->name, name) &&
           bytes_is(attribute->type->space, space);
}

/* An argument's size is not written, so this stops at an array or an object, and takes an
 * enumeration for four bytes. Any string that is a type's name counts. */
static void read_arguments(struct il_graph *il, struct attribute attribute)
{
    enum { STRING = 0x0e, NULL_STRING = 0xff };
    bool is_dependency =
        is_named(&attribute, "System.Diagnostics.CodeAnalysis", "DynamicDependencyAttribute");
    bool is_compilers =
        attribute.type && bytes_is(attribute.type->space, "System.Runtime.CompilerServices");
    for (uint32_t i = 0; i < attribute.parameters && !attribute.value.failed; i++) {
        struct element parameter =
            signature_read_element(&attribute.unit->module->types, &attribute.signature);
        if (parameter.form != STRING && parameter.form != ELEMENT_CLASS) {
            uint8_t size = parameter.form == ELEMENT_VALUE ? sizeof(uint32_t)
                           : parameter.form < PRIMITIVES   ? primitives[parameter.form].size
                                                           : 0;
            cursor_take(&attribute.value, size ? size : UINT32_MAX);
            continue;
        }
        if ((unsigned char)bytes_peek(attribute.value.rest, 0) == NULL_STRING) {
            cursor_u8(&attribute.value);
            continue;
        }
        struct bytes name = cursor_take(&attribute.value, cursor_compressed(&attribute.value));
        node_id type = parameter.form == ELEMENT_CLASS || bytes_has(name, '.')
                           ? il_type_by_name(il, attribute.unit, name)
                           : NO_NODE;
        if (type == NO_NODE)
            continue;
        node_id source =
            is_dependency ? il_derived(il, IL_DEPENDENCY, attribute.owner, NULL) : attribute.owner;
        il_link(il, attribute.owner, source, IL_NEEDS);
        il_link(il, source, is_compilers ? type : il_reflected(il, type, is_dependency),
                is_compilers ? IL_NAMES : IL_REFLECTS);
    }
}

/* Java and Objective-C create the types that are registered with them, and call the methods. A
 * registration with two arguments only binds a native class. */
static void read_registration(struct il_graph *il, const struct attribute *attribute)
{
    static const char *const components[] = {"ActivityAttribute",
                                             "ApplicationAttribute",
                                             "ServiceAttribute",
                                             "InstrumentationAttribute",
                                             "BroadcastReceiverAttribute",
                                             "ContentProviderAttribute",
                                             NULL};
    enum il_kind kind = il->nodes.at[attribute->owner].kind;
    bool is_android = attribute->type && bytes_has_prefix(attribute->type->space, "Android.") &&
                      bytes_match_any(attribute->type->name, components);
    bool is_apple =
        is_named(attribute, "Foundation", "RegisterAttribute") && attribute->parameters < 2;
    if (kind == IL_TYPE && (is_android || is_apple))
        il_link(il,
                il_named(il, IL_ROOT,
                         is_android ? BYTES("Android components") : BYTES("Objective-C classes")),
                il_reflected(il, attribute->owner, false), IL_REFLECTS);
    if (kind == IL_TYPE && is_android &&
        (il->build->entry_assembly.size == 0 ||
         is_named(attribute, "Android.App", "ApplicationAttribute")))
        il->build->entry_assembly =
            entity_text(build_entity(il->build, attribute->unit->module->assembly));
    if (token_table(attribute->on) == METHOD_DEF &&
        il_method_flags(il, attribute->owner) & METHOD_IS_VIRTUAL &&
        (is_named(attribute, "Android.Runtime", "RegisterAttribute") ||
         is_named(attribute, "Foundation", "ExportAttribute")))
        il_link(il, il->nodes.at[attribute->owner].holder,
                il_derived(il, IL_SLOT, attribute->owner, NULL), IL_CALLS_VIRTUAL);
}

static void read_annotation(struct il_graph *il, struct attribute attribute)
{
    if (token_table(attribute.on) != GENERIC_PARAM ||
        !is_named(&attribute, "System.Diagnostics.CodeAnalysis",
                  "DynamicallyAccessedMembersAttribute"))
        return;
    uint64_t key = hash_join(attribute.owner, metadata_cell(attribute.unit->metadata, attribute.on,
                                                            GENERIC_PARAM_NUMBER));
    map_add(&il->annotations, key, attribute.on);
    map_add(&il->kept_members, key, cursor_u16(&attribute.value));
}

void il_read_attributes(struct il_graph *il, const struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    for (uint32_t number = 1; number <= metadata->tables[CUSTOM_ATTRIBUTE].count; number++) {
        token row = token_of(CUSTOM_ATTRIBUTE, number);
        struct attribute attribute = {.unit = unit,
                                      .on = metadata_link(metadata, row, ATTRIBUTE_PARENT),
                                      .constructor =
                                          metadata_link(metadata, row, ATTRIBUTE_CONSTRUCTOR),
                                      .value = metadata_blob(metadata, row, ATTRIBUTE_VALUE)};
        token owner = metadata_declaration_of(metadata, attribute.on);
        attribute.owner =
            token_table(owner) == METHOD_DEF ? il_method(unit, owner) : il_type(unit, owner);
        attribute.owner = attribute.owner == NO_NODE ? unit->first_type : attribute.owner;
        bool is_own = token_table(attribute.constructor) == METHOD_DEF;
        attribute.type =
            types_find(&unit->module->types,
                       is_own ? metadata_list_owner(metadata, attribute.constructor, TYPE_DEF,
                                                    TYPE_DEF_METHODS)
                              : metadata_link(metadata, attribute.constructor, MEMBER_REF_PARENT));
        attribute.signature = metadata_blob(metadata, attribute.constructor,
                                            is_own ? METHOD_SIGNATURE : MEMBER_REF_SIGNATURE);
        uint32_t children = signature_read_method(&attribute.signature).children;
        attribute.parameters = children ? children - 1 : 0;
        signature_read_element(&unit->module->types, &attribute.signature);
        cursor_u16(&attribute.value);
        il_link(il, attribute.owner, il_method(unit, attribute.constructor), IL_NAMES);
        read_arguments(il, attribute);
        read_registration(il, &attribute);
        read_annotation(il, attribute);
    }
}
