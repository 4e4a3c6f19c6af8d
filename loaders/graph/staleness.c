#include "loaders/graph/staleness.h"

#include "loaders/dotnet/aot_symbol.h"
#include "loaders/graph/producers.h"

struct binding_view {
    const struct build *build;
    const struct graph *graph;
    const node_id *item_nodes;
    const item_id *node_items;
};

static bool is_stale(struct binding_view view, const char *evidence, struct bytes name,
                     struct error *error)
{
    return error_set(
        error, "%s is stale: it is from another build than %s, and %s %.*s; publish again",
        view.graph->name, view.build->name, evidence, BYTES_PRINT(bytes_take(name, 200)));
}

/* The graph is of one processor, so it need not have what only another's slice does. */
static bool is_named(const struct build *build, item_id id)
{
    const struct item *item = build_item(build, id);
    return (item->role == ROLE_METHOD || item->role == ROLE_TYPE) && item->symbol_size &&
           !item_is_in_other_slice(build, id);
}

/* Code generation may call a few of the runtime's helpers that the scanner did not foresee. */
static bool is_runtime_helper(const struct item *item)
{
    static const char *const helpers[] = {"S_P_CoreLib_Internal_Runtime_*",
                                          "S_P_CoreLib_System_Runtime_*",
                                          "S_P_CoreLib_System_SpanHelpers__*",
                                          "S_P_CoreLib_System_Buffer__*",
                                          "S_P_CoreLib_System_ThrowHelper__*",
                                          "S_P_CoreLib_System_Math*",
                                          NULL};
    return item->role == ROLE_METHOD && bytes_match_any(item_symbol(item), helpers);
}

static bool has_all_items(struct binding_view view, struct error *error)
{
    for (item_id id = 0; id < view.build->items.count; id++) {
        const struct item *item = build_item(view.build, id);
        if (is_named(view.build, id) && view.item_nodes[id] == NO_NODE &&
            !(view.graph->producer == &scan_producer && is_runtime_helper(item)))
            return is_stale(view, "lacks", item_symbol(item), error);
    }
    return true;
}

/* A bundle may also hold assemblies that were not trimmed, or not by this run. But the trimmer logs
 * every method of one that it did trim, so each has all its nodes or none. */
static bool has_whole_assemblies(struct binding_view view, struct error *error)
{
    const struct build *build = view.build;
    struct map own_nodes = {0};
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->role == ROLE_TYPE && view.item_nodes[id] != NO_NODE)
            map_add(
                &own_nodes,
                hash_join(0, build_ancestor(build, build_item(build, id)->entity, KIND_ASSEMBLY)),
                id);
    item_id missing = NO_ITEM;
    for (item_id id = 0; missing == NO_ITEM && id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (is_named(build, id) && view.item_nodes[id] == NO_NODE &&
            !bytes_has_prefix(item_symbol(item), "_") &&
            (own_nodes.count == 0 ||
             map_get(&own_nodes,
                     hash_join(0, build_ancestor(build, item->entity, KIND_ASSEMBLY))) != MAP_NONE))
            missing = id;
    }
    map_free(&own_nodes);
    return missing == NO_ITEM ||
           is_stale(view, "lacks", item_symbol(build_item(build, missing)), error);
}

/* A hidden type's label ends in its module, and the trimmer keeps each type that it logs. */
static bool has_no_other_hidden_types(struct binding_view view, struct error *error)
{
    const struct graph *graph = view.graph;
    struct map modules = {0};
    node_id extra = NO_NODE;
    for (int pass = 0; pass < 2; pass++) {
        for (node_id node = 0; node < graph->node_count; node++) {
            struct bytes label = graph_label(graph, node);
            if (!bytes_strip_prefix(&label, "TypeDef:") || !bytes_has(label, ':') ||
                bytes_has_prefix(label, "<Module>"))
                continue;
            uint64_t module = hash_bytes(bytes_after_last(label, ':'));
            if (view.node_items[node] != NO_ITEM)
                map_add(&modules, module, node);
            else if (pass == 1 && extra == NO_NODE && map_get(&modules, module) != MAP_NONE)
                extra = node;
        }
    }
    map_free(&modules);
    return extra == NO_NODE || is_stale(view, "has", graph_label(graph, extra), error);
}

/* The compiler takes what reflection can reach from the scan, and keeps it whether or not the code
 * that needed it turns out to be dead. */
static bool is_binding_reason(struct bytes reason)
{
    return bytes_is(reason, "Reflection invoke") || bytes_is(reason, "Reflection target");
}

/* The mangled names of the types that have records, in whichever form. */
static struct map index_types(const struct build *build)
{
    struct map types = {0};
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->role == ROLE_TYPE)
            map_add(&types, hash_bytes(aot_type_in(item_symbol(build_item(build, id)))), id);
    return types;
}

static bool is_sure_to_be_compiled(const struct graph *graph, node_id node,
                                   const bool *binding_reasons)
{
    struct edges sources = graph_sources(graph, node);
    for (uint32_t i = 0; i < sources.count; i++)
        if (binding_reasons[sources.at[i].reason])
            return true;
    return graph->producer == &codegen_producer &&
           bytes_has_suffix(graph_label(graph, node), " constructed");
}

static bool has_no_other_types(struct binding_view view, struct error *error)
{
    const struct graph *graph = view.graph;
    bool *binding_reasons = memory_resize(NULL, graph->reasons.count, sizeof *binding_reasons);
    for (uint32_t i = 0; i < graph->reasons.count; i++)
        binding_reasons[i] = is_binding_reason(graph->reasons.at[i]);
    struct map types = index_types(view.build);
    node_id extra = NO_NODE;
    for (node_id node = 0; extra == NO_NODE && node < graph->node_count; node++) {
        if (view.node_items[node] != NO_ITEM ||
            !is_sure_to_be_compiled(graph, node, binding_reasons))
            continue;
        struct bytes type = aot_type_in(graph_label(graph, node));
        if (type.size && map_get(&types, hash_bytes(type)) == MAP_NONE)
            extra = node;
    }
    map_free(&types);
    free(binding_reasons);
    return extra == NO_NODE || is_stale(view, "has", graph_label(graph, extra), error);
}

bool graph_fits(const struct build *build, const struct graph *graph, const node_id *item_nodes,
                const item_id *node_items, struct error *error)
{
    struct binding_view view = {
        .build = build, .graph = graph, .item_nodes = item_nodes, .node_items = node_items};
    if (build->traits & BUILD_GRAPH_ONLY)
        return true;
    bool has_names = false;
    for (item_id id = 0; !has_names && id < build->items.count; id++)
        has_names = is_named(build, id);
    if (!has_names)
        return error_set(error,
                         "%s has no node names to match with %s; an mstat has them from .NET 8 on",
                         build->name, graph->name);
    if (graph->producer == &trimmer_producer)
        return has_whole_assemblies(view, error) && has_no_other_hidden_types(view, error);
    return has_all_items(view, error) && has_no_other_types(view, error);
}
