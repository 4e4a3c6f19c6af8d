#include "model/compare/node_match.h"

#include "model/base/parallel.h"
#include "model/build/graph.h"

/* A node with no record and no twin, and its label less the compiler's numbers. */
struct unmatched_node {
    node_id node;
    uint64_t key;
};

struct matching {
    struct comparison *comparison;
    struct map by_hash[SIDES]; /* the nodes, by the hashes of their labels */
    bool *paired[SIDES];       /* by item */
    VECTOR(struct unmatched_node) unmatched[SIDES];
    struct map unmatched_counts[SIDES];
};

static void index_labels(void *context, size_t side, size_t worker)
{
    (void)worker;
    struct matching *matching = context;
    const struct graph *graph = matching->comparison->builds[side]->graph;
    if (!graph)
        return;
    uint32_t labelled = 0;
    for (node_id node = 0; node < graph->node_count; node++)
        labelled += !graph_is_combined(graph, node);
    map_reserve(&matching->by_hash[side], labelled);
    for (node_id node = 0; node < graph->node_count; node++) {
        if (node + MAP_LOOKAHEAD < graph->node_count)
            map_expect(&matching->by_hash[side], graph->hashes[node + MAP_LOOKAHEAD]);
        if (!graph_is_combined(graph, node))
            map_add(&matching->by_hash[side], graph->hashes[node], node);
    }
}

static item_id record_of(const struct build *build, node_id node)
{
    item_id item = build->node_items[node];
    return item != NO_ITEM && !(build_item(build, item)->flags & ITEM_INLINED) ? item : NO_ITEM;
}

static bool is_unshared(struct matching *matching, enum side side, node_id node)
{
    const struct build *build = matching->comparison->builds[side];
    const struct build *other = matching->comparison->builds[other_side(side)];
    item_id item = record_of(build, node);
    if (item != NO_ITEM && matching->paired[side][item])
        return false;
    node_id twin =
        (node_id)map_get(&matching->by_hash[other_side(side)], build->graph->hashes[node]);
    /* If the twin's record is paired with another, this node has only taken over its label. */
    if (twin != NO_NODE) {
        item_id twin_item = record_of(other, twin);
        return item != NO_ITEM && twin_item != NO_ITEM &&
               matching->paired[other_side(side)][twin_item];
    }
    if (item == NO_ITEM && other->graph)
        VECTOR_PUSH(matching->unmatched[side], (struct unmatched_node){.node = node});
    return true;
}

static void find_unshared(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct matching *matching = context;
    enum side side = (enum side)piece;
    const struct graph *graph = matching->comparison->builds[side]->graph;
    if (!graph)
        return;
    bool *unshared = memory_zeroed(graph->node_count, sizeof *unshared);
    for (node_id node = 0; node < graph->node_count; node++) {
        if (node + MAP_LOOKAHEAD < graph->node_count)
            map_expect(&matching->by_hash[other_side(side)], graph->hashes[node + MAP_LOOKAHEAD]);
        unshared[node] = !graph_is_combined(graph, node) && is_unshared(matching, side, node);
    }
    matching->comparison->unshared[side] = unshared;
}

struct keying {
    const struct graph *graph;
    struct unmatched_node *nodes;
};

static void find_keys(void *context, uint32_t start, uint32_t end)
{
    const struct keying *keying = context;
    for (uint32_t i = start; i < end; i++)
        keying->nodes[i].key =
            keying->graph->producer->unnumbered_key(keying->graph, keying->nodes[i].node);
}

static void count_unmatched(struct matching *matching, enum side side)
{
    enum { RANGE_SIZE = 1 << 12 };
    struct keying keying = {matching->comparison->builds[side]->graph,
                            matching->unmatched[side].at};
    uint32_t count =
        matching->unmatched[other_side(side)].count ? matching->unmatched[side].count : 0;
    parallel_ranges(count, RANGE_SIZE, find_keys, &keying);
    map_reserve(&matching->unmatched_counts[side], count);
    for (uint32_t i = 0; i < count; i++) {
        struct map_slot *slot = map_claim(&matching->unmatched_counts[side], keying.nodes[i].key);
        slot->value = slot->value == MAP_NONE ? 1 : slot->value + 1;
    }
}

/* Each unmatched node of the other build accounts for one of this build's with the same key. */
static void pair_unmatched(struct matching *matching, enum side side)
{
    struct map *counts = &matching->unmatched_counts[other_side(side)];
    for (uint32_t i = 0; counts->count && i < matching->unmatched[side].count; i++) {
        struct unmatched_node unmatched_node = matching->unmatched[side].at[i];
        struct map_slot *count = map_probe(counts, unmatched_node.key);
        if (count->value != MAP_NONE && count->value > 0) {
            count->value--;
            matching->comparison->unshared[side][unmatched_node.node] = false;
        }
    }
}

void match_nodes(struct comparison *comparison)
{
    if (!comparison->builds[BEFORE]->graph && !comparison->builds[AFTER]->graph)
        return;
    struct matching matching = {.comparison = comparison};
    EACH_SIDE(side) {
        matching.paired[side] = memory_zeroed(comparison->builds[side]->items.count, sizeof(bool));
        for (uint32_t i = 0; i < comparison->pairs.count; i++) {
            const item_id *items = comparison->pairs.at[i].items;
            if (items[BEFORE] != NO_ITEM && items[AFTER] != NO_ITEM)
                matching.paired[side][items[side]] = true;
        }
    }
    parallel_for(SIDES, index_labels, &matching);
    parallel_for(SIDES, find_unshared, &matching);
    EACH_SIDE(side)
        count_unmatched(&matching, side);
    EACH_SIDE(side)
        pair_unmatched(&matching, side);
    EACH_SIDE(side) {
        map_free(&matching.by_hash[side]);
        map_free(&matching.unmatched_counts[side]);
        free(matching.paired[side]);
        free(matching.unmatched[side].at);
    }
}
