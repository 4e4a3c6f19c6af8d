/* Reads a graph from a build's assemblies, and says which node each item is. */
#include "loaders/graph/attach.h"
#include "loaders/graph/il_graph.h"
#include "loaders/input/origin.h"
#include "model/build/parent_edges.h"

/* A trimmed app has its own core library, less the instructions for the trimmer that it came with.
 */
static bool is_trimmed(const struct il_graph *il)
{
    for (const struct il_unit *unit = il->units.at; unit < il->units.at + il->units.count; unit++) {
        struct bytes name = entity_text(build_entity(il->build, unit->module->assembly));
        if (!bytes_is(name, "System.Private.CoreLib"))
            continue;
        for (uint32_t row = 1; row <= unit->metadata->tables[MANIFEST_RESOURCE].count; row++)
            if (bytes_has_prefix(metadata_string(unit->metadata, token_of(MANIFEST_RESOURCE, row),
                                                 RESOURCE_NAME),
                                 "ILLink."))
                return false;
        return true;
    }
    return false;
}

/* A release for iOS leaves one instruction in each method that it has compiled. */
static bool is_stripped(const struct il_graph *il)
{
    uint64_t bodies = 0;
    uint64_t empty = 0;
    for (node_id node = 0; node < il->declared; node++) {
        const struct metadata *metadata = il_unit_of(il, node)->metadata;
        token row = il->nodes.at[node].row;
        if (il->nodes.at[node].kind != IL_METHOD || !metadata_cell(metadata, row, METHOD_RVA))
            continue;
        bodies++;
        empty += metadata_method_code(metadata, row, NULL).rest.size <= 1;
    }
    return 2 * empty > bodies;
}

static bool is_declaration(const struct item *item)
{
    return item->symbol && (item->role == ROLE_METHOD || item->role == ROLE_TYPE);
}

/* By entity: the item of each type and method. The caller frees it. */
static item_id *find_items(const struct build *build)
{
    item_id *items = memory_none(build->entities.count, sizeof *items);
    for (item_id id = 0; id < build->items.count; id++)
        if (is_declaration(build_item(build, id)) &&
            items[build_item(build, id)->entity] == NO_ITEM)
            items[build_item(build, id)->entity] = id;
    return items;
}

static uint64_t assembly_name_key(const struct build *build, entity_id entity)
{
    entity = build_ancestor(build, entity, KIND_ASSEMBLY);
    return entity == NO_ENTITY
               ? 0
               : hash_bytes(bytes_before(entity_text(build_entity(build, entity)), ' '));
}

/* Another copy of an assembly, a satellite of it and its Mono image have the nodes of the one that
 * was read. */
static void bind_copies(const struct il_graph *il, const item_id *items, node_id *nodes)
{
    const struct build *build = il->build;
    struct map known = {0};
    for (const struct il_unit *unit = il->units.at; unit < il->units.at + il->units.count; unit++)
        if (unit->module->method_count ||
            !bytes_has(entity_text(build_entity(build, unit->module->assembly)), ' '))
            map_add(&known, assembly_name_key(build, unit->module->assembly), unit->first_type);
    bool has_copies = false;
    for (const struct module *module = build->origin->modules; module; module = module->next) {
        has_copies |= nodes[module->assembly] == NO_NODE;
        node_id node = (node_id)map_get(&known, assembly_name_key(build, module->assembly));
        nodes[module->assembly] = node == NO_NODE ? nodes[module->assembly] : node;
    }
    for (entity_id id = 0; id < build->entities.count; id++)
        if (build_entity(build, id)->flags & ENTITY_IMAGE)
            nodes[id] = (node_id)map_get(&known, assembly_name_key(build, id));
    for (int are_copies = 0; has_copies && are_copies < 2; are_copies++) {
        for (entity_id id = 0; id < build->entities.count; id++) {
            if (items[id] == NO_ITEM || (nodes[id] == NO_NODE) != are_copies)
                continue;
            uint64_t key = hash_join(assembly_name_key(build, id),
                                     hash_bytes(item_symbol(build_item(build, items[id]))));
            nodes[id] =
                (node_id)(are_copies ? map_get(&known, key) : map_add(&known, key, nodes[id]));
        }
    }
    map_free(&known);
}

static node_id library_of(const struct il_graph *il, item_id id)
{
    const struct origin *origin = il->build->origin;
    while (id != NO_ITEM && id >= origin->members.count)
        id = build_item(il->build, id)->whole;
    return id == NO_ITEM
               ? NO_NODE
               : (node_id)map_get(
                     &il->derived,
                     hash_join(hash_bytes(il_library_stem(file_name(origin->members.at[id]))),
                               IL_LIBRARY));
}

/* A function's name in a table of symbols goes with the function. */
static void bind_names(struct build *build)
{
    struct map names = {0};
    for (int are_names = 1; are_names >= 0; are_names--) {
        for (item_id id = 0; id < build->items.count && (are_names || names.count); id++) {
            const struct item *item = build_item(build, id);
            if (!item->symbol_size || item->area != (are_names ? AREA_SYMBOLS : AREA_CODE))
                continue;
            uint64_t key = hash_bytes(item_symbol(item));
            item_id name = (item_id)(are_names ? map_add(&names, key, id) : map_get(&names, key));
            if (!are_names && name != NO_ITEM)
                build->item_nodes.at[name] = build->item_nodes.at[id];
        }
    }
    map_free(&names);
}

/* An item has the node of its own method or type, or else of the nearest that it is in. Native code
 * for a method is found by name, and a native library follows the methods that import from it. */
static void bind_items(struct il_graph *il, const item_id *items)
{
    struct build *build = il->build;
    node_id *nodes = memory_none(build->entities.count, sizeof *nodes);
    for (node_id node = 0; node < il->declared; node++)
        if (il->nodes.at[node].kind != IL_CREATED && il->nodes.at[node].entity != NO_ENTITY)
            nodes[il->nodes.at[node].entity] = node;
    bind_copies(il, items, nodes);
    build->item_nodes.at = memory_resize(build->item_nodes.at, build->items.count, sizeof(node_id));
    build->item_nodes.count = build->item_nodes.capacity = build->items.count;
    for (item_id id = 0; id < build->items.count; id++)
        build->item_nodes.at[id] = nodes[build_item(build, id)->entity];
    graph_bind_compiled_methods(build);
    il_add_instances(il, nodes);
    for (entity_id id = 0; id < build->entities.count; id++)
        if (nodes[id] == NO_NODE && build_entity(build, id)->parent != NO_ENTITY)
            nodes[id] = nodes[build_entity(build, id)->parent];
    for (item_id id = 0; id < build->items.count; id++) {
        node_id *node = &build->item_nodes.at[id];
        item_id whole = build_item(build, id)->whole;
        if (*node == NO_NODE && whole < id && is_declaration(build_item(build, whole)))
            *node = build->item_nodes.at[whole];
        entity_id entity = build_item(build, id)->entity;
        /* The trimmer keeps a resource for as long as it keeps the assembly. */
        if (build_item(build, id)->role == ROLE_RESOURCE)
            entity = build_ancestor(build, entity, KIND_ASSEMBLY);
        *node = *node == NO_NODE && entity != NO_ENTITY ? nodes[entity] : *node;
        *node = *node == NO_NODE ? library_of(il, id) : *node;
    }
    bind_names(build);
    free(nodes);
}

/* Gives the finished graph to the build. An item keeps its node only if some root reaches that. */
static void hand_over(const struct il_graph *il, const item_id *items)
{
    struct build *build = il->build;
    build->graph = arena_hold(build->arena, graph_free, il->graph);
    build->graph_problem = NULL;
    build->node_items = memory_none(il->nodes.count, sizeof *build->node_items);
    for (node_id node = 0; node < il->declared; node++)
        if (il->nodes.at[node].kind != IL_CREATED && il->nodes.at[node].entity != NO_ENTITY)
            build->node_items[node] = items[il->nodes.at[node].entity];
    for (item_id id = 0; id < build->items.count; id++) {
        node_id *node = &build->item_nodes.at[id];
        if (*node != NO_NODE && !parent_edges_reach(il->graph, il->graph->parent_edges, *node))
            *node = NO_NODE;
    }
}

static void release(struct il_graph *il)
{
    for (uint32_t i = 0; i < il->units.count; i++) {
        free(il->units.at[i].type_refs);
        free(il->units.at[i].member_refs);
    }
    if (!il->graph)
        free(il->nodes.at);
    free(il->units.at);
    free(il->links.at);
    free(il->texts.at);
    free(il->parameters.at);
    map_free(&il->types);
    map_free(&il->methods);
    map_free(&il->derived);
    map_free(&il->annotations);
    map_free(&il->kept_members);
    free(il->last_sources);
}

void graph_attach_from_il(struct build *build, struct progress *progress)
{
    struct il_graph il = {.build = build};
    il_index(&il);
    if (is_stripped(&il)) {
        build->graph_problem =
            arena_format(build->arena,
                         "%s has no dependency graph: its assemblies' IL has been stripped, as in "
                         "a release for iOS; open the linked folder under obj/",
                         build->name);
        release(&il);
        return;
    }
    for (uint32_t i = 0; i < il.units.count; i++)
        il_read_attributes(&il, &il.units.at[i]);
    for (uint32_t i = 0; i < il.units.count && !progress_cancelled(progress); i++) {
        il_read_members(&il, &il.units.at[i]);
        il_read_overrides(&il, &il.units.at[i]);
        il_read_descriptors(&il, &il.units.at[i]);
    }
    if (il.units.count && !progress_cancelled(progress)) {
        item_id *items = find_items(build);
        bool was_trimmed = is_trimmed(&il);
        bind_items(&il, items);
        il_add_holders(&il, was_trimmed);
        il_finish(&il, items, was_trimmed);
        hand_over(&il, items);
        free(items);
    }
    release(&il);
}

void graph_attach_beside_log(struct build *build, struct progress *progress)
{
    struct build *copy = build_extend(build_retain(build));
    free(copy->node_items);
    copy->node_items = NULL;
    copy->graph = NULL;
    graph_attach_from_il(copy, progress);
    if (copy->graph)
        build->from_il = copy;
    else
        build_release(copy);
}
