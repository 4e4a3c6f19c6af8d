#include "loaders/graph/attach.h"

#include "loaders/graph/binding.h"
#include "loaders/graph/native_nodes.h"
#include "loaders/graph/private_types.h"
#include "loaders/graph/producers.h"
#include "loaders/symbols/aot_name.h"
#include "model/build/parent_edges.h"

static void add_lexicon(struct build *build, struct graph *graph)
{
    if (graph->producer == &trimmer_producer)
        return;
    struct lexicon *lexicon =
        arena_hold(&graph->arena, lexicon_free, lexicon_new(build, MANGLING_AOT));
    graph->context = lexicon;
    for (int pass = 0; pass < 2 && build->traits & BUILD_GRAPH_ONLY; pass++) {
        for (node_id node = 0; node < graph->node_count; node++) {
            if (graph_role(graph, node) != NODE_METHOD)
                continue;
            if (pass == 0)
                aot_name_learn_assembly(lexicon, build, graph_label(graph, node));
            else
                aot_name_learn_type(lexicon, graph_label(graph, node));
        }
    }
}

/* A trimmed library has no entry point, but the log names it as a root. */
static void find_entry_assembly(struct build *build, const struct graph *graph)
{
    for (node_id node = 0; build->entry_assembly.size == 0 && node < graph->node_count; node++) {
        struct bytes label = graph_label(graph, node);
        if (graph->shapes[node] == SHAPE_ROOT && bytes_strip_prefix(&label, "Assembly:"))
            build->entry_assembly = build_assembly_name(build, bytes_before(label, ','));
    }
}

static bool suits(const struct build *build, const struct graph *graph, struct error *error)
{
    if (build->traits & BUILD_GRAPH_ONLY ||
        (graph->producer == &trimmer_producer) == !(build->traits & BUILD_MSTAT))
        return true;
    return error_set(
        error,
        graph->producer == &trimmer_producer
            ? "%s is a trimmer's log, which goes with IL assemblies and not with an mstat"
            : "%s is a Native AOT graph; open it alone, or with its mstat",
        graph->name);
}

static uint64_t definition_key(const struct build *build, entity_id entity, struct text *scratch)
{
    if (build_entity(build, entity)->flags & ENTITY_INSTANCE)
        entity = build_entity(build, entity)->parent;
    scratch->size = 0;
    name_write(build, entity, NAME_FULL, scratch);
    return hash_bytes(text_bytes(scratch));
}

static bool is_compiled(const struct build *build, const struct item *item)
{
    return item->role != ROLE_METHOD && !item_is_attachment(item) &&
           build_entity(build, item->entity)->kind == KIND_METHOD;
}

/* Gives a method's metadata, literals and data the node of that very method. Its name would not do,
 * since several assemblies have an internal type such as ValueStringBuilder. */
static void bind_owned_records(struct build *build)
{
    node_id *of_entity = memory_none(build->entities.count, sizeof *of_entity);
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->role == ROLE_METHOD)
            of_entity[build_item(build, id)->entity] = build->item_nodes.at[id];
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        bool is_below = item->role == ROLE_STRING || item->role == ROLE_FIELD_DATA;
        entity_id owner = is_below                   ? build_entity(build, item->entity)->parent
                          : item_is_attachment(item) ? item->entity
                                                     : NO_ENTITY;
        if (owner != NO_ENTITY && build->item_nodes.at[id] == NO_NODE)
            build->item_nodes.at[id] = of_entity[owner];
    }
    free(of_entity);
}

void graph_bind_compiled_methods(struct build *build)
{
    bind_owned_records(build);
    struct map methods = {0};
    struct text name = {0};
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (!is_compiled(build, item) || build->item_nodes.at[id] != NO_NODE)
            continue;
        /* The index is made at the first need, since most builds have none. */
        for (item_id il = methods.slots ? (item_id)build->items.count : 0; il < build->items.count;
             il++)
            if (build_item(build, il)->role == ROLE_METHOD && build->item_nodes.at[il] != NO_NODE)
                map_add(&methods, definition_key(build, build_item(build, il)->entity, &name),
                        build->item_nodes.at[il]);
        map_reserve(&methods, 1);
        build->item_nodes.at[id] =
            (node_id)map_get(&methods, definition_key(build, item->entity, &name));
    }
    map_free(&methods);
    text_free(&name);
}

/* Only a finished graph knows what its roots reach, and so which of two nodes with one label to
 * prefer. */
static bool has_item_in_rootless_cycle(const struct build *build, const struct graph *graph)
{
    for (item_id id = 0; graph->has_every_edge && id < build->item_nodes.count; id++) {
        node_id node = build->item_nodes.at[id];
        if (node != NO_NODE && graph_sources(graph, node).count &&
            !parent_edges_reach(graph, graph->parent_edges, node))
            return true;
    }
    return false;
}

bool graph_attach(struct build *build, struct graph *graph, struct error *error)
{
    if (graph && graph->producer == &trimmer_producer)
        graph = private_types_separate(build, graph);
    if (!graph || !suits(build, graph, error) || !binding_make(build, graph, error)) {
        graph_free(graph);
        return false;
    }

    native_nodes_add(build, graph);
    native_nodes_bind(build, graph);
    graph_finish(graph);
    if (has_item_in_rootless_cycle(build, graph))
        binding_make(build, graph, error);
    producer_read_reasons(graph);
    add_lexicon(build, graph);
    find_entry_assembly(build, graph);
    build->graph = arena_hold(build->arena, graph_free, graph);
    if (graph->producer == &trimmer_producer)
        graph_bind_compiled_methods(build);
    return true;
}
