#include "model/build/graph.h"

#include "model/build/parent_edges.h"

struct graph *graph_new(uint32_t node_count)
{
    struct graph *graph = memory_zeroed(1, sizeof *graph);
    graph->name = "";
    graph->node_count = node_count;
    graph->labels = memory_zeroed(node_count, sizeof *graph->labels);
    graph->hashes = memory_zeroed(node_count, sizeof *graph->hashes);
    graph->shapes = memory_zeroed(node_count, sizeof *graph->shapes);
    VECTOR_PUSH(graph->reasons, BYTES(""));
    VECTOR_PUSH(graph->reasons, BYTES("Primary"));
    VECTOR_PUSH(graph->reasons, BYTES("Secondary"));
    return graph;
}

char *graph_label_room(struct arena *arena, size_t size)
{
    return arena_room(arena, sizeof(uint32_t) + size) + sizeof(uint32_t);
}

void graph_seal_label(char *label, size_t size)
{
    uint32_t stored = (uint32_t)size;
    memcpy(label - sizeof stored, &stored, sizeof stored);
}

/* A counting sort in two halves. starts[node + 2] first counts the node's edges; after this call,
 * starts[node + 1] is where its next one goes, which leaves each start right in the end. */
static void lay_out(struct adjacency *adjacency, uint32_t node_count)
{
    for (uint32_t node = 0; node < node_count; node++)
        adjacency->starts[node + 2] += adjacency->starts[node + 1];
    adjacency->edges =
        memory_resize(NULL, adjacency->starts[node_count + 1], sizeof *adjacency->edges);
}

static void add_edge(struct adjacency *adjacency, node_id node, struct edge edge)
{
    adjacency->edges[adjacency->starts[node + 1]++] = edge;
}

static void index_targets(struct graph *graph)
{
    struct adjacency *targets = &graph->targets;
    targets->starts = memory_zeroed((size_t)graph->node_count + 2, sizeof *targets->starts);
    for (uint32_t i = 0; i < graph->sources.starts[graph->node_count]; i++)
        targets->starts[graph->sources.edges[i].node + 2]++;
    lay_out(targets, graph->node_count);
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        for (uint32_t i = 0; i < sources.count; i++)
            add_edge(targets, sources.at[i].node, (struct edge){node, sources.at[i].reason});
    }
}

const struct graph *graph_with_targets(const struct graph *graph, struct arena *arena)
{
    if (graph->targets.starts)
        return graph;
    struct graph *copy = arena_hold(arena, free, memory_copy(graph, 1, sizeof *graph));
    index_targets(copy);
    arena_hold(arena, free, copy->targets.starts);
    arena_hold(arena, free, copy->targets.edges);
    return copy;
}

static void find_shape(struct graph *graph, node_id node)
{
    struct edge *edges = graph->sources.edges + graph->sources.starts[node];
    uint32_t count = graph_sources(graph, node).count;
    if (count == 2 && edges[0].reason == REASON_SECONDARY && edges[1].reason == REASON_PRIMARY) {
        struct edge secondary = edges[0];
        edges[0] = edges[1];
        edges[1] = secondary;
    }
    if (count == 2 && edges[0].reason == REASON_PRIMARY && edges[1].reason == REASON_SECONDARY)
        graph->shapes[node] = SHAPE_COMBINED;
    else if (count == 0 && graph->phase != GRAPH_TRIMMER)
        graph->shapes[node] = SHAPE_ROOT;
    else if (count != 1)
        graph->full = true;
}

bool graph_link(struct graph *graph, const struct links *lists, size_t count, struct error *error)
{
    struct adjacency *sources = &graph->sources;
    sources->starts = memory_zeroed((size_t)graph->node_count + 2, sizeof *sources->starts);
    for (const struct links *list = lists; list < lists + count; list++) {
        for (uint32_t i = 0; i < list->count; i++) {
            if (list->at[i].source >= graph->node_count || list->at[i].target >= graph->node_count)
                return error_set(error, "a link names a node that is not in the file");
            sources->starts[list->at[i].target + 2]++;
        }
    }
    lay_out(sources, graph->node_count);
    for (const struct links *list = lists; list < lists + count; list++)
        for (uint32_t i = 0; i < list->count; i++)
            add_edge(sources, list->at[i].target,
                     (struct edge){list->at[i].source, list->at[i].reason});
    graph->full = graph->phase == GRAPH_TRIMMER;
    for (node_id node = 0; node < graph->node_count; node++)
        find_shape(graph, node);
    return true;
}

static void add_sources(struct graph *graph, node_id first, struct links links)
{
    uint32_t count = graph->node_count - first;
    struct adjacency added = {.starts = memory_zeroed((size_t)count + 2, sizeof(uint32_t))};
    for (uint32_t i = 0; i < links.count; i++)
        added.starts[links.at[i].target - first + 2]++;
    lay_out(&added, count);
    for (uint32_t i = 0; i < links.count; i++)
        add_edge(&added, (node_id)(links.at[i].target - first),
                 (struct edge){links.at[i].source, links.at[i].reason});
    struct adjacency *sources = &graph->sources;
    uint32_t earlier = sources->starts[first];
    sources->starts =
        memory_resize(sources->starts, (size_t)graph->node_count + 1, sizeof(uint32_t));
    sources->edges =
        memory_resize(sources->edges, (size_t)earlier + links.count, sizeof(struct edge));
    memcpy(sources->edges + earlier, added.edges, links.count * sizeof(struct edge));
    for (uint32_t i = 0; i <= count; i++)
        sources->starts[first + i] = earlier + added.starts[i];
    free(added.starts);
    free(added.edges);
}

void graph_append(struct graph *graph, const struct bytes *labels, uint32_t count,
                  struct links links)
{
    node_id first = (node_id)graph->node_count;
    graph->node_count += count;
    graph->appended += count;
    graph->labels = memory_resize((void *)graph->labels, graph->node_count, sizeof *graph->labels);
    graph->hashes = memory_resize(graph->hashes, graph->node_count, sizeof *graph->hashes);
    graph->shapes = memory_resize(graph->shapes, graph->node_count, sizeof *graph->shapes);
    add_sources(graph, first, links);
    for (node_id node = first; node < graph->node_count; node++) {
        struct bytes text = labels[node - first];
        char *label = graph_label_room(&graph->arena, text.size);
        memcpy(label, text.at, text.size);
        graph_seal_label(label, text.size);
        graph->labels[node] = label;
        graph->hashes[node] = hash_bytes(text);
        graph->shapes[node] = graph_sources(graph, node).count ? SHAPE_PLAIN : SHAPE_ROOT;
    }
}

void graph_finish(struct graph *graph)
{
    if (!graph->full)
        return;
    index_targets(graph);
    graph->parent_edges = parent_edges_find(graph, NULL);
}

void graph_free(void *graph_to_free)
{
    struct graph *graph = graph_to_free;
    if (!graph)
        return;
    free((void *)graph->labels);
    free(graph->hashes);
    free(graph->shapes);
    free(graph->reasons.at);
    free(graph->sources.starts);
    free(graph->sources.edges);
    free(graph->targets.starts);
    free(graph->targets.edges);
    free(graph->parent_edges);
    map_free(&graph->private_labels);
    arena_free(&graph->arena);
    free(graph);
}

/* Until a full graph is finished, any node that something needs may lead to a root. */
static bool leads_to_root(const struct graph *graph, node_id node)
{
    enum { LONGEST_CHAIN = 10000 };
    if (graph->full)
        return parent_edges_reach(graph, graph->parent_edges, node);
    for (unsigned step = 0; step < LONGEST_CHAIN && graph_sources(graph, node).count; step++)
        node = graph_sources(graph, node).at[0].node;
    return graph->shapes[node] == SHAPE_ROOT;
}

static int likelihood(const struct graph *graph, node_id node)
{
    return graph_sources(graph, node).count ? 1 + leads_to_root(graph, node) : 0;
}

bool graph_is_likelier(const struct graph *graph, node_id node, node_id other)
{
    return other == NO_NODE || likelihood(graph, node) > likelihood(graph, other);
}

node_id graph_find(const struct graph *graph, struct bytes label)
{
    uint64_t hash = hash_bytes(label);
    node_id found = NO_NODE;
    for (node_id node = 0; node < graph->node_count; node++)
        if (graph->hashes[node] == hash && graph->labels[node] &&
            graph_is_likelier(graph, node, found))
            found = node;
    return found;
}

enum node_role graph_role(const struct graph *graph, node_id node)
{
    if (graph->shapes[node] != SHAPE_PLAIN || node >= graph->node_count - graph->appended)
        return NODE_BOOKKEEPING;
    return graph->dialect->role(graph_label(graph, node));
}

enum node_purpose graph_purpose(const struct graph *graph, node_id node)
{
    return graph->dialect->purpose && graph->labels[node]
               ? graph->dialect->purpose(graph_label(graph, node))
               : PURPOSE_NONE;
}

bool graph_is_written(const struct graph *graph, node_id node)
{
    return graph->shapes[node] == SHAPE_ROOT || graph_role(graph, node) <= NODE_TYPE;
}

/* The item that a node is, unless that says less than its label. */
static const struct item *recorded_item(const struct build *build, node_id node)
{
    item_id item = build->node_items[node];
    if (item == NO_ITEM || build_item(build, item)->flags & ITEM_INLINED)
        return NULL;
    return build_item(build, item);
}

void node_write_name(const struct build *build, node_id node, enum name_form form,
                     struct text *text)
{
    const struct graph *graph = build->graph;
    const struct item *item = recorded_item(build, node);
    form = form == NAME_LABEL ? NAME_SHORT : form;
    if (item)
        name_write(build, item->entity, form, text);
    else if (graph->shapes[node] == SHAPE_ROOT)
        text_add(text, graph_label(graph, node));
    else
        graph->dialect->write_name(graph->context, build, graph_label(graph, node), form, text);
}

void node_write_source_name(const struct build *build, node_id node, enum name_form form,
                            struct text *text)
{
    size_t start = text->size;
    node_write_name(build, node, form, text);
    enum node_role role = graph_role(build->graph, node);
    if (role == NODE_PROXY)
        name_drop_note(text, start);
    if (role != NODE_BOOKKEEPING)
        name_to_source(text, start);
    /* Top-level statements are a method that no source names. */
    struct bytes name = text_since(text, start);
    if (bytes_strip_suffix(&name, ".<Main>$") || bytes_strip_suffix(&name, ".<Main>")) {
        text->size = start + name.size;
        text_add_string(text, form == NAME_FULL ? ".<Main>$" : ".Main");
    }
}

void node_write_used_name(const struct build *build, node_id node, enum name_form form,
                          struct text *text)
{
    size_t start = text->size;
    node_write_source_name(build, node, form, text);
    if (graph_role(build->graph, node) == NODE_BOOKKEEPING &&
        build->graph->shapes[node] == SHAPE_PLAIN) {
        name_drop_note(text, start);
        name_to_source(text, start);
    }
    if (bytes_has_suffix(text_since(text, start), "..ctor"))
        text->size -= strlen("..ctor");
}

void node_write_assembly(const struct build *build, node_id node, struct text *text)
{
    const struct graph *graph = build->graph;
    item_id item = build->node_items[node];
    if (item == NO_ITEM) {
        graph->dialect->write_assembly(graph->context, build, graph_label(graph, node), text);
        return;
    }
    entity_id assembly = build_ancestor(build, build_item(build, item)->entity, KIND_ASSEMBLY);
    if (assembly != NO_ENTITY)
        text_add(text, entity_text(build_entity(build, assembly)));
}
