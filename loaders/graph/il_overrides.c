/* An override, or an interface's implementation, is needed if its type is created and its slot is
 * called. */
#include "loaders/dotnet/spelling.h"
#include "loaders/graph/il_graph.h"
#include "model/base/limits.h"

struct overriding {
    struct il_graph *il;
    const struct il_unit *unit;
    bool *is_placed;    /* by the unit's method: it is known what it overrides */
    struct map written; /* the types and slots that a MethodImpl row has */
};

/* `slot` is the method that is overridden, or NO_NODE if its assembly is not there. */
static void add_override(struct overriding *overriding, node_id type, node_id slot, node_id method,
                         enum il_reason reason)
{
    struct il_graph *il = overriding->il;
    uint32_t flags = il_method_flags(il, method);
    node_id source = flags & METHOD_IS_STATIC ? type : (node_id)(type + 1);
    if (slot != NO_NODE)
        source = il_add_both(il, source, il_derived(il, IL_SLOT, slot, NULL));
    il_link(il, source, method, reason);
    if (flags & METHOD_IS_VIRTUAL && !(flags & METHOD_IS_FINAL))
        il_link(il, source, il_derived(il, IL_SLOT, method, NULL), reason);
    if (il_unit_of(il, method) == overriding->unit)
        overriding->is_placed[method - overriding->unit->first_method] = true;
}

/* Passes over one type. */
static uint64_t type_key(const struct types *types, struct cursor *cursor)
{
    struct digest digest = {0};
    signature_digest(types, cursor, 1, &digest);
    return digest.identity.key;
}

/* Whether a method has the signature of a slot of a generic type, where `arguments` are what its
 * own type gives that one. Without them, a parameter of either type may stand for anything. */
static bool may_be_same(const struct il_graph *il, node_id method, node_id slot,
                        struct generics arguments)
{
    const struct types *own = &il_unit_of(il, method)->module->types;
    const struct types *other = &il_unit_of(il, slot)->module->types;
    struct cursor has = il_signature(il, method);
    struct cursor wants = il_signature(il, slot);
    struct element head = signature_read_method(&has);
    struct element wanted_head = signature_read_method(&wants);
    bool is_same = head.children == wanted_head.children && head.number == wanted_head.number;
    for (uint64_t left = head.children; is_same && left > 0 && !has.failed && !wants.failed;
         left--) {
        struct cursor has_whole = has;
        struct cursor wants_whole = wants;
        struct element found = signature_read_element(own, &has);
        struct element wanted = signature_read_element(other, &wants);
        if (wanted.form != ELEMENT_TYPE_PARAMETER && found.form != ELEMENT_TYPE_PARAMETER &&
            wanted.form != ELEMENT_ARRAY) {
            is_same = found.form == wanted.form && found.children == wanted.children &&
                      (!found.type || found.type->identity.key == wanted.type->identity.key);
            left += found.children;
            continue;
        }
        uint64_t key = type_key(own, &has_whole);
        type_key(other, &wants_whole);
        has = has_whole;
        wants = wants_whole;
        if (wanted.form == ELEMENT_TYPE_PARAMETER && wanted.number < arguments.count) {
            struct cursor argument = arguments.arguments;
            signature_digest(own, &argument, wanted.number, &(struct digest){0});
            is_same = key == type_key(own, &argument);
        }
    }
    return is_same;
}

/* The nearest method of `type` or its bases that goes with `like`: the slot that it overrides, or
 * if it is a slot, its implementation. `arguments` hold for `type` alone. */
static node_id find_like(const struct il_graph *il, node_id type, node_id like, bool is_slot,
                         struct generics arguments)
{
    struct bytes name = il_method_name(il, like);
    uint32_t wanted =
        il_method_flags(il, like) & METHOD_IS_STATIC ? METHOD_IS_STATIC : METHOD_IS_VIRTUAL;
    for (unsigned depth = 0; type != NO_NODE && depth < LIMIT_OWNER_DEPTH; depth++) {
        for (node_id method = il_first_named(il, type, name); method != NO_NODE;
             method = il->nodes.at[method].namesake)
            if (il_method_flags(il, method) & wanted &&
                may_be_same(il, is_slot ? method : like, is_slot ? like : method, arguments))
                return method;
        type = il_base(il, type);
        arguments.count = 0;
    }
    return NO_NODE;
}

static void read_written(struct overriding *overriding)
{
    const struct il_unit *unit = overriding->unit;
    for (uint32_t number = 1; number <= unit->metadata->tables[METHOD_IMPL].count; number++) {
        token row = token_of(METHOD_IMPL, number);
        node_id type = il_type(unit, metadata_link(unit->metadata, row, METHOD_IMPL_CLASS));
        node_id body = il_method(unit, metadata_link(unit->metadata, row, METHOD_IMPL_BODY));
        node_id slot = il_method(unit, metadata_link(unit->metadata, row, METHOD_IMPL_SLOT));
        if (type == NO_NODE || body == NO_NODE)
            continue;
        map_add(&overriding->written, hash_join(type, slot), number);
        add_override(overriding, type, slot, body, IL_IMPLEMENTS);
    }
}

static void read_interfaces(struct overriding *overriding)
{
    struct il_graph *il = overriding->il;
    const struct il_unit *unit = overriding->unit;
    for (uint32_t number = 1; number <= unit->metadata->tables[INTERFACE_IMPL].count; number++) {
        token row = token_of(INTERFACE_IMPL, number);
        node_id type = il_type(unit, metadata_link(unit->metadata, row, INTERFACE_CLASS));
        token named = metadata_link(unit->metadata, row, INTERFACE_TYPE);
        node_id interface = il_type(unit, named);
        /* An interface has no base, and implements nothing by name. */
        if (type == NO_NODE || interface == NO_NODE ||
            !token_row(metadata_link(unit->metadata, il->nodes.at[type].row, TYPE_DEF_BASE)))
            continue;
        struct il_methods slots = il_methods_of(il, interface);
        for (node_id slot = slots.first; slot < slots.end; slot++) {
            bool is_open = il_method_flags(il, slot) & METHOD_IS_VIRTUAL &&
                           map_get(&overriding->written, hash_join(type, slot)) == MAP_NONE;
            node_id method = is_open ? find_like(il, type, slot, true,
                                                 generics_of_type(&unit->module->types, named))
                                     : NO_NODE;
            if (method != NO_NODE)
                add_override(overriding, type, slot, method, IL_IMPLEMENTS);
        }
    }
}

/* A virtual method that is final where it is new can only be there for an interface. */
static void read_by_name(struct overriding *overriding, node_id method)
{
    struct il_graph *il = overriding->il;
    uint32_t flags = il_method_flags(il, method);
    node_id type = il->nodes.at[method].holder;
    if (!(flags & METHOD_IS_VIRTUAL) || type == NO_NODE)
        return;
    struct generics arguments = generics_of_type(
        &overriding->unit->module->types,
        metadata_link(overriding->unit->metadata, il->nodes.at[type].row, TYPE_DEF_BASE));
    if (!(flags & METHOD_IS_NEW))
        add_override(overriding, type, find_like(il, il_base(il, type), method, false, arguments),
                     method, IL_OVERRIDES);
    else if (flags & METHOD_IS_FINAL &&
             !overriding->is_placed[method - overriding->unit->first_method])
        add_override(overriding, type, NO_NODE, method, IL_IMPLEMENTS);
}

void il_read_overrides(struct il_graph *il, const struct il_unit *unit)
{
    struct overriding overriding = {.il = il,
                                    .unit = unit,
                                    .is_placed =
                                        memory_zeroed(unit->module->method_count, sizeof(bool))};
    read_written(&overriding);
    read_interfaces(&overriding);
    for (uint32_t i = 0; i < unit->module->method_count; i++)
        read_by_name(&overriding, (node_id)(unit->first_method + i));
    free(overriding.is_placed);
    map_free(&overriding.written);
}
