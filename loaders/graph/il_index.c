/* Gives each type and method of a build's assemblies a node, and resolves references to them. */
#include "loaders/graph/il_graph.h"
#include "loaders/input/origin.h"
#include "model/base/limits.h"

void il_link(struct il_graph *il, node_id source, node_id target, uint32_t reason)
{
    if (source == NO_NODE || target == NO_NODE || source == target ||
        (target < il->declared && il->last_sources[target] == source))
        return;
    if (target < il->declared)
        il->last_sources[target] = source;
    VECTOR_PUSH(il->links, (struct link){.source = source, .target = target, .reason = reason});
}

node_id il_add_node(struct il_graph *il, enum il_kind kind, node_id holder)
{
    struct il_node node =
        holder == NO_NODE ? (struct il_node){.entity = NO_ENTITY} : il->nodes.at[holder];
    node.kind = kind;
    node.holder = holder;
    VECTOR_PUSH(il->nodes, node);
    return (node_id)(il->nodes.count - 1);
}

node_id il_derived(struct il_graph *il, enum il_kind kind, node_id holder, bool *is_new)
{
    node_id node = (node_id)map_add(&il->derived, hash_join(kind, holder), il->nodes.count);
    if (is_new)
        *is_new = node == il->nodes.count;
    return node == il->nodes.count ? il_add_node(il, kind, holder) : node;
}

node_id il_add_both(struct il_graph *il, node_id primary, node_id secondary)
{
    node_id both = il_add_node(il, IL_BOTH, NO_NODE);
    VECTOR_PUSH(il->links, (struct link){primary, both, REASON_PRIMARY});
    VECTOR_PUSH(il->links, (struct link){secondary, both, REASON_SECONDARY});
    return both;
}

node_id il_named(struct il_graph *il, enum il_kind kind, struct bytes text)
{
    node_id node =
        (node_id)map_add(&il->derived, hash_join(hash_bytes(text), kind), il->nodes.count);
    if (node == il->nodes.count) {
        il_add_node(il, kind, NO_NODE);
        il->nodes.at[node].row = il->texts.count;
        VECTOR_PUSH(il->texts, text);
    }
    return node;
}

struct il_forward il_forward_new(const struct il_graph *il)
{
    struct il_forward forward = {.first_links = memory_none(il->nodes.count, sizeof(uint32_t))};
    il_forward_update(&forward, il);
    return forward;
}

void il_forward_update(struct il_forward *forward, const struct il_graph *il)
{
    for (uint32_t i = forward->next_links.count; i < il->links.count; i++) {
        VECTOR_PUSH(forward->next_links, forward->first_links[il->links.at[i].source]);
        forward->first_links[il->links.at[i].source] = i;
    }
}

void il_forward_free(struct il_forward *forward)
{
    free(forward->first_links);
    free(forward->next_links.at);
}

static uint64_t name_key(const struct named_type *type)
{
    return hash_join(type->outer ? name_key(type->outer) : hash_bytes(type->space),
                     hash_bytes(type->name));
}

static uint64_t assembly_key(const struct il_graph *il, const struct il_unit *unit)
{
    return hash_bytes(entity_text(build_entity(il->build, unit->module->assembly)));
}

/* A type that is not where a reference says has been forwarded, by an assembly that may itself have
 * been trimmed away, so any public type of that name is meant. */
static node_id find_type(const struct il_graph *il, uint64_t assembly, uint64_t name)
{
    uint32_t found = map_get(&il->types, hash_join(assembly, name));
    return (node_id)(found == MAP_NONE ? map_get(&il->types, name) : found);
}

node_id il_type_by_name(const struct il_graph *il, const struct il_unit *unit, struct bytes name)
{
    struct bytes rest = bytes_before(bytes_before(name, '['), ',');
    struct bytes outer = bytes_split(&rest, '+');
    size_t dot = bytes_has(outer, '.') ? bytes_last_index(outer, '.') : 0;
    uint64_t key =
        hash_join(hash_bytes(bytes_take(outer, dot)), hash_bytes(bytes_after_last(outer, '.')));
    while (rest.size)
        key = hash_join(key, hash_bytes(bytes_split(&rest, '+')));
    struct bytes place = bytes_after_last(name, ']');
    bytes_split(&place, ',');
    place = bytes_trim(bytes_before(place, ','));
    return find_type(il, place.size ? hash_bytes(place) : assembly_key(il, unit), key);
}

node_id il_type(const struct il_unit *unit, token type)
{
    if (token_table(type) == TYPE_SPEC) {
        struct cursor signature = metadata_blob(unit->metadata, type, TYPE_SPEC_SIGNATURE);
        struct element element = signature_read_element(&unit->module->types, &signature);
        type = element.type ? element.type->row : 0;
    }
    if (!types_find(&unit->module->types, type))
        return NO_NODE;
    return token_table(type) == TYPE_REF ? unit->type_refs[token_row(type)]
                                         : (node_id)(unit->first_type + 2 * (token_row(type) - 1));
}

node_id il_method(const struct il_unit *unit, token method)
{
    if (token_table(method) == METHOD_SPEC)
        method = metadata_link(unit->metadata, method, METHOD_SPEC_METHOD);
    if (token_table(method) == MEMBER_REF && metadata_has(unit->metadata, method))
        return unit->member_refs[token_row(method)];
    return token_table(method) == METHOD_DEF && token_row(method) - 1 < unit->module->method_count
               ? (node_id)(unit->first_method + token_row(method) - 1)
               : NO_NODE;
}

node_id il_base(const struct il_graph *il, node_id type)
{
    const struct il_unit *unit = il_unit_of(il, type);
    return il_type(unit, metadata_link(unit->metadata, il->nodes.at[type].row, TYPE_DEF_BASE));
}

struct il_methods il_methods_of(const struct il_graph *il, node_id type)
{
    const struct il_unit *unit = il_unit_of(il, type);
    token row = il->nodes.at[type].row;
    uint32_t first = metadata_cell(unit->metadata, row, TYPE_DEF_METHODS);
    uint32_t end = metadata_list_end(unit->metadata, row, TYPE_DEF_METHODS, METHOD_DEF);
    end = end > unit->module->method_count ? unit->module->method_count + 1 : end;
    first = first == 0 || first > end ? end : first;
    return (struct il_methods){(node_id)(unit->first_method + first - 1),
                               (node_id)(unit->first_method + end - 1)};
}

/* The same for two signatures that differ only in their assemblies. 0 if it is damaged. */
static uint64_t signature_key(const struct il_unit *unit, struct cursor signature)
{
    struct digest digest = {0};
    signature_digest_method(&unit->module->types, &signature, &digest);
    return signature.failed ? 0 : digest.identity.key;
}

static void add_types(struct il_graph *il, struct il_unit *unit, uint32_t index)
{
    enum { VISIBILITY = 7, PUBLIC = 1, NESTED_PUBLIC = 2 };
    uint64_t assembly = assembly_key(il, unit);
    unit->first_type = (node_id)il->nodes.count;
    for (uint32_t row = 1; row <= unit->metadata->tables[TYPE_DEF].count; row++) {
        const struct named_type *type = &unit->module->types.definitions[row - 1];
        node_id node = (node_id)il->nodes.count;
        VECTOR_PUSH(il->nodes,
                    (struct il_node){.entity = row == 1 ? unit->module->assembly : type->entity,
                                     .holder = row == 1 ? NO_NODE : unit->first_type,
                                     .unit = index,
                                     .row = type->row,
                                     .kind = row == 1 ? IL_ASSEMBLY : IL_TYPE});
        il_add_node(il, IL_CREATED, node);
        uint64_t name = name_key(type);
        uint32_t visibility = metadata_cell(unit->metadata, type->row, TYPE_DEF_FLAGS) & VISIBILITY;
        map_add(&il->types, hash_join(assembly, name), node);
        if (visibility == PUBLIC || visibility == NESTED_PUBLIC)
            map_add(&il->types, name, node);
    }
}

static void add_methods(struct il_graph *il, struct il_unit *unit, uint32_t index)
{
    const struct metadata *metadata = unit->metadata;
    unit->first_method = (node_id)il->nodes.count;
    for (uint32_t number = 1; number <= unit->module->method_count; number++) {
        token row = token_of(METHOD_DEF, number);
        node_id type =
            il_type(unit, metadata_list_owner(metadata, row, TYPE_DEF, TYPE_DEF_METHODS));
        struct map_slot *first = map_claim(
            &il->methods, hash_join(hash_bytes(metadata_string(metadata, row, METHOD_NAME)), type));
        node_id namesake = (node_id)first->value;
        first->value = il->nodes.count;
        VECTOR_PUSH(il->nodes, (struct il_node){.entity = unit->module->methods[number - 1],
                                                .holder = type,
                                                .namesake = namesake,
                                                .unit = index,
                                                .row = row,
                                                .kind = IL_METHOD});
    }
}

static void resolve_types(struct il_graph *il, struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    unit->type_refs = memory_none((size_t)metadata->tables[TYPE_REF].count + 1, sizeof(node_id));
    for (uint32_t row = 1; row <= metadata->tables[TYPE_REF].count; row++) {
        const struct named_type *type = &unit->module->types.references[row - 1];
        struct bytes assembly = metadata_string(metadata, type->assembly, ASSEMBLY_REF_NAME);
        unit->type_refs[row] = find_type(
            il, type->assembly ? hash_bytes(assembly) : assembly_key(il, unit), name_key(type));
    }
}

/* A method may have moved to a base since the reference was compiled. */
static void resolve_members(struct il_graph *il, struct il_unit *unit)
{
    const struct metadata *metadata = unit->metadata;
    unit->member_refs =
        memory_none((size_t)metadata->tables[MEMBER_REF].count + 1, sizeof(node_id));
    for (uint32_t number = 1; number <= metadata->tables[MEMBER_REF].count; number++) {
        token row = token_of(MEMBER_REF, number);
        struct cursor signature = metadata_blob(metadata, row, MEMBER_REF_SIGNATURE);
        node_id type = il_type(unit, metadata_link(metadata, row, MEMBER_REF_PARENT));
        if (type == NO_NODE || bytes_peek(signature.rest, 0) == FIELD_MARK)
            continue;
        struct bytes name = metadata_string(metadata, row, MEMBER_REF_NAME);
        uint64_t key = signature_key(unit, signature);
        for (unsigned depth = 0;
             type != NO_NODE && depth < LIMIT_OWNER_DEPTH && unit->member_refs[number] == NO_NODE;
             depth++, type = il_base(il, type))
            for (node_id method = il_first_named(il, type, name); method != NO_NODE;
                 method = il->nodes.at[method].namesake)
                if (signature_key(il_unit_of(il, method), il_signature(il, method)) == key)
                    unit->member_refs[number] = method;
    }
}

/* Of several assemblies with one name, as for each architecture, the first in the build is read. */
static void choose_units(struct il_graph *il)
{
    VECTOR(const struct module *) modules = {0};
    struct map names = {0};
    for (const struct module *module = il->build->origin->modules; module; module = module->next)
        VECTOR_PUSH(modules, module);
    while (modules.count) {
        struct il_unit unit = {.module = modules.at[--modules.count]};
        unit.metadata = unit.module->types.metadata;
        if (unit.metadata->tables[TYPE_DEF].count &&
            map_add(&names, assembly_key(il, &unit), il->units.count) == il->units.count)
            VECTOR_PUSH(il->units, unit);
    }
    free((void *)modules.at);
    map_free(&names);
}

void il_index(struct il_graph *il)
{
    choose_units(il);
    for (uint32_t i = 0; i < il->units.count; i++) {
        add_types(il, &il->units.at[i], i);
        add_methods(il, &il->units.at[i], i);
    }
    il->declared = il->nodes.count;
    il->last_sources = memory_none(il->declared, sizeof *il->last_sources);
    for (uint32_t i = 0; i < il->units.count; i++)
        resolve_types(il, &il->units.at[i]);
    for (uint32_t i = 0; i < il->units.count; i++)
        resolve_members(il, &il->units.at[i]);
}
