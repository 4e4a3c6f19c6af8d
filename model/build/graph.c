#include "model/build/graph.h"

#include "model/build/parent_edges.h"

struct graph *graph_new(const struct producer *producer, uint32_t node_count)
{
    struct graph *graph = memory_zeroed(1, sizeof *graph);
    graph->name = "";
    graph->producer = producer;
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
    enum { AHEAD = 12, FAR_AHEAD = 2 * AHEAD };
    struct adjacency *targets = &graph->targets;
    const struct edge *end = graph->sources.edges + graph->sources.starts[graph->node_count];
    targets->starts = memory_zeroed((size_t)graph->node_count + 2, sizeof *targets->starts);
    for (uint32_t i = 0; i < graph->sources.starts[graph->node_count]; i++)
        targets->starts[graph->sources.edges[i].node + 2]++;
    lay_out(targets, graph->node_count);
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        for (uint32_t i = 0; i < sources.count; i++) {
            /* The edges go all over memory, so this asks for the places of the next few. */
            if (end - &sources.at[i] > FAR_AHEAD) {
                __builtin_prefetch(&targets->starts[sources.at[i + FAR_AHEAD].node + 1]);
                __builtin_prefetch(&targets->edges[targets->starts[sources.at[i + AHEAD].node + 1]],
                                   1);
            }
            add_edge(targets, sources.at[i].node, (struct edge){node, sources.at[i].reason});
        }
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
    else if (count == 0 && graph_can(graph, GRAPH_EDGES_SUFFICE))
        graph->shapes[node] = SHAPE_ROOT;
    else if (count != 1)
        graph->has_every_edge = true;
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
    graph->has_every_edge = !graph_can(graph, GRAPH_EDGES_SUFFICE);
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
    graph->meanings = memory_zeroed(graph->node_count, sizeof *graph->meanings);
    if (!graph->has_every_edge)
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
    free((void *)graph->meanings);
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
    if (graph->has_every_edge)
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

/* Threads that ask at once all get the same answer, so it does not matter whose is kept. */
struct node_meaning graph_meaning(const struct graph *graph, node_id node)
{
    enum { FLAGS_SHIFT = 8 };
    uint16_t cached = atomic_load_explicit(&graph->meanings[node], memory_order_relaxed);
    if (cached)
        return (struct node_meaning){(enum node_role)((uint8_t)cached - 1),
                                     (uint8_t)(cached >> FLAGS_SHIFT)};
    struct node_meaning meaning =
        graph_is_combined(graph, node) ? (struct node_meaning){.role = NODE_BOOKKEEPING}
        : node < graph->node_count - graph->appended
            ? graph->producer->meaning(graph, node)
            : (struct node_meaning){.role = graph->shapes[node] == SHAPE_ROOT ? NODE_ROOT
                                                                              : NODE_NATIVE};
    atomic_store_explicit(&graph->meanings[node],
                          (uint16_t)(meaning.flags << FLAGS_SHIFT | (meaning.role + 1)),
                          memory_order_relaxed);
    return meaning;
}

void graph_write_label(const struct graph *graph, node_id node, struct text *text)
{
    text_add(text, graph_label(graph, node));
}

void graph_write_reason(const struct graph *graph, uint32_t reason, struct text *text)
{
    text_add(text, graph->reasons.at[reason]);
}

uint64_t graph_edge_key(const struct graph *graph, struct edge edge)
{
    return hash_join(graph->hashes[edge.node], hash_bytes(graph->reasons.at[edge.reason]));
}
