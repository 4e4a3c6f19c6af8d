#include "loaders/graph/native_nodes.h"

#include "model/base/sort.h"

struct joining {
    const struct build *build;
    bool wants_all_edges;
    node_id root; /* the symbols' nodes follow it */
    uint32_t call_reason, use_reason, beside_reason;
    VECTOR(struct sort_entry) inner; /* the links between symbols, by source */
    uint32_t *first_inner;           /* by symbol */
    bool *is_reached;                /* by symbol */
    VECTOR(uint32_t) queue;
    uint32_t next;
    VECTOR(struct link) links;
};

static node_id node_of(const struct joining *joining, uint32_t symbol)
{
    return (node_id)(joining->root + 1 + symbol);
}

static void add_link(struct joining *joining, node_id source, uint32_t symbol, uint32_t reason)
{
    if (joining->wants_all_edges || !joining->is_reached[symbol])
        VECTOR_PUSH(
            joining->links,
            (struct link){.source = source, .target = node_of(joining, symbol), .reason = reason});
    if (!joining->is_reached[symbol])
        VECTOR_PUSH(joining->queue, symbol);
    joining->is_reached[symbol] = true;
}

static void follow_links(struct joining *joining)
{
    for (; joining->next < joining->queue.count; joining->next++) {
        uint32_t symbol = joining->queue.at[joining->next];
        for (uint32_t i = joining->first_inner[symbol];
             i < joining->inner.count && joining->inner.at[i].major == symbol; i++)
            add_link(joining, node_of(joining, symbol), joining->inner.at[i].value,
                     joining->use_reason);
    }
}

/* What is always linked comes first, so that in a first-mark graph nothing else is its reason. */
static void add_known_links(struct joining *joining)
{
    const struct native_code *native = &joining->build->native;
    for (uint32_t i = 0; i < native->link_count; i++) {
        const struct native_link *link = &native->links[i];
        if (link->source == NO_ITEM)
            add_link(joining, joining->root, link->target - native->first, REASON_NONE);
        else if (link->source - native->first < native->count)
            VECTOR_PUSH(joining->inner, (struct sort_entry){.major = link->source - native->first,
                                                            .value = link->target - native->first});
    }
    sort_entries(joining->inner.at, joining->inner.count);
    for (uint32_t i = joining->inner.count; i > 0; i--)
        joining->first_inner[joining->inner.at[i - 1].major] = i - 1;
    follow_links(joining);
    for (uint32_t i = 0; i < native->link_count; i++) {
        const struct native_link *link = &native->links[i];
        bool is_managed = link->source != NO_ITEM && link->source - native->first >= native->count;
        node_id caller = is_managed ? build_item_node(joining->build, link->source) : NO_NODE;
        if (caller != NO_NODE)
            add_link(joining, caller, link->target - native->first, joining->call_reason);
    }
    follow_links(joining);
}

static entity_id library_of(const struct joining *joining, uint32_t symbol)
{
    const struct build *build = joining->build;
    return build_ancestor(build, build->items.at[build->native.first + symbol].entity, KIND_GROUP);
}

static void join_neighbour(struct joining *joining, uint32_t symbol, uint32_t neighbour)
{
    if (joining->is_reached[symbol] || !joining->is_reached[neighbour] ||
        library_of(joining, symbol) != library_of(joining, neighbour))
        return;
    add_link(joining, node_of(joining, neighbour), symbol, joining->beside_reason);
    follow_links(joining);
}

/* What nothing was seen to use came in the same object file as something that is. */
static void add_other_links(struct joining *joining)
{
    uint32_t count = joining->build->native.count;
    for (uint32_t symbol = 1; symbol < count; symbol++)
        join_neighbour(joining, symbol, symbol - 1);
    for (uint32_t symbol = count - 1; symbol > 0; symbol--)
        join_neighbour(joining, symbol - 1, symbol);
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        if (!joining->is_reached[symbol])
            add_link(joining, joining->root, symbol, REASON_NONE);
        follow_links(joining);
    }
}

static uint32_t add_reason(struct graph *graph, const char *reason)
{
    VECTOR_PUSH(graph->reasons, bytes_of(reason));
    return graph->reasons.count - 1;
}

void native_nodes_add(const struct build *build, struct graph *graph)
{
    uint32_t count = build->native.count;
    if (count == 0)
        return;
    struct joining joining = {.build = build,
                              .wants_all_edges = graph->has_every_edge,
                              .root = (node_id)graph->node_count,
                              .first_inner = memory_none(count, sizeof(uint32_t)),
                              .is_reached = memory_zeroed(count, sizeof(bool))};
    joining.call_reason = add_reason(graph, "P/Invoke");
    joining.use_reason = add_reason(graph, "Native reference");
    joining.beside_reason = add_reason(graph, "Linked beside it");
    add_known_links(&joining);
    add_other_links(&joining);
    struct bytes *labels = memory_resize(NULL, (size_t)count + 1, sizeof *labels);
    labels[0] = BYTES("Linked with the runtime");
    for (uint32_t symbol = 0; symbol < count; symbol++)
        labels[symbol + 1] = item_symbol(&build->items.at[build->native.first + symbol]);
    graph_append(graph, labels, count + 1, (struct links){joining.links.at, joining.links.count});
    free(labels);
    free(joining.inner.at);
    free(joining.first_inner);
    free(joining.is_reached);
    free(joining.queue.at);
    free(joining.links.at);
}

void native_nodes_bind(struct build *build, const struct graph *graph)
{
    if (graph->appended == 0)
        return;
    node_id root = (node_id)(graph->node_count - graph->appended);
    build->node_items = memory_resize(build->node_items, graph->node_count, sizeof(item_id));
    build->node_items[root] = NO_ITEM;
    for (uint32_t symbol = 0; symbol < build->native.count; symbol++) {
        build->node_items[root + 1 + symbol] = (item_id)(build->native.first + symbol);
        build->item_nodes.at[build->native.first + symbol] = (node_id)(root + 1 + symbol);
    }
    build_share_item_nodes(build);
}
