#include "model/graph/savings.h"

#include "model/build/parent_edges.h"
#include "model/compare/node_match.h"

enum __attribute__((packed)) node_state { STAYS, PINNED, AT_RISK, REMOVED };

struct weight {
    int64_t bytes;    /* in the comparison's sizes */
    int64_t in_file;  /* of the items that have those bytes */
    int64_t unlisted; /* in the file too, for items that the comparison gives no size */
};

struct savings {
    const struct comparison *comparison;
    const struct build *build; /* the newer one, or its `from_il` */
    const struct graph *graph;
    enum node_state *states;
    struct weight *weights; /* by node */
    struct map cut;         /* the edges that are taken out */
    VECTOR(item_id) lone;   /* taken out without their nodes */
    struct map lone_index;
    VECTOR(node_id) at_risk;
    VECTOR(node_id) kept, pinned;
    /* Without the executable's symbols, its unwind data and padding are shared out among methods,
     * and its tables among nodes, which predicts generic code better than named bytes do. */
    double bytes_per_method, tables_per_node;
    double unlisted_share; /* in the latest removal, for each of its bytes */
    int64_t estimate;
};

/* The parts of blobs have nodes only if a log names them, and the figures must not depend on that.
 */
static node_id node_of(const struct build *build, item_id item)
{
    node_id node = build_item_node(build, item);
    return node == NO_NODE || build_item(build, item)->role == ROLE_BLOB ? NO_NODE : node;
}

static int64_t size_in_file(const struct savings *savings, item_id id)
{
    const struct item *item = build_item(savings->build, id);
    if (savings->build->costs) {
        int64_t size = item_size(savings->build, id, ACCOUNTING_OWNERS);
        return size == NOT_COUNTED ? 0 : size;
    }
    return (item->flags & ITEM_MEMORY_ONLY ? 0 : item->size) +
           (item->role == ROLE_METHOD && item->size ? (int64_t)savings->bytes_per_method : 0);
}

static int64_t listed_size(const struct savings *savings, item_id id)
{
    return savings->build == savings->comparison->builds[AFTER] &&
                   comparison_item_node(savings->comparison, AFTER, id) == NO_NODE
               ? 0
               : comparison_item_size(savings->comparison, AFTER, id);
}

double savings_item_estimate(const struct savings *savings, item_id id)
{
    return (double)size_in_file(savings, id) +
           savings->unlisted_share * (double)listed_size(savings, id);
}

static void find_averages(struct savings *savings)
{
    const struct build *build = savings->build;
    int64_t tables = 0;
    int64_t around_methods = 0;
    uint32_t methods = 1;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (item->role == ROLE_BLOB && !(item->flags & ITEM_MEMORY_ONLY))
            tables += item->size;
        if (item->flags & ITEM_SECTION_REST &&
            (item->area == AREA_UNWIND || item->area == AREA_PADDING))
            around_methods += item->size;
        methods += item->role == ROLE_METHOD && item->size;
    }
    savings->tables_per_node = (double)tables / (build->graph->node_count + 1);
    savings->bytes_per_method = (double)around_methods / methods;
}

static void weigh(struct savings *savings)
{
    if (!savings->build->costs)
        find_averages(savings);
    for (item_id id = 0; id < savings->build->item_nodes.count; id++) {
        node_id node = node_of(savings->build, id);
        if (node == NO_NODE)
            continue;
        struct weight *weight = &savings->weights[node];
        int64_t bytes = listed_size(savings, id);
        weight->bytes += bytes;
        *(bytes ? &weight->in_file : &weight->unlisted) += size_in_file(savings, id);
    }
}

/* The node that `to` has for the item that `node` is in `from`. The two have the same items. */
static node_id node_in(const struct build *to, const struct build *from, node_id node)
{
    return to == from                          ? node
           : from->node_items[node] == NO_ITEM ? NO_NODE
                                               : build_item_node(to, from->node_items[node]);
}

node_id savings_node(const struct build *build, node_id node)
{
    return node_in(build->from_il ? build->from_il : build, build, node);
}

bool savings_possible(const struct build *build, struct error *error)
{
    const struct graph *graph = graph_require(build, error);
    if (!graph)
        return false;
    if (savings_graph(build)->producer->no_savings)
        return error_set(error, "%s %s", graph->name, graph->producer->no_savings);
    if (build->traits & BUILD_GRAPH_ONLY)
        return error_set(error, "%s has no sizes; give its mstat to get savings", graph->name);
    return true;
}

struct savings *savings_new(const struct comparison *comparison, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    if (!savings_possible(build, error))
        return NULL;
    build = build->from_il ? build->from_il : build;
    struct savings *savings = memory_zeroed(1, sizeof *savings);
    savings->comparison = comparison;
    savings->build = build;
    savings->graph = build->graph;
    savings->states = memory_zeroed(build->graph->node_count, sizeof *savings->states);
    savings->weights = memory_zeroed(build->graph->node_count, sizeof *savings->weights);
    weigh(savings);
    return savings;
}

void savings_free(void *savings_to_free)
{
    struct savings *savings = savings_to_free;
    if (!savings)
        return;
    free(savings->states);
    free(savings->weights);
    map_free(&savings->cut);
    free(savings->lone.at);
    map_free(&savings->lone_index);
    free(savings->at_risk.at);
    free(savings->kept.at);
    free(savings->pinned.at);
    free(savings);
}

/* Puts at risk each node whose parent edge comes from one at risk. All others surely stay. */
static void spread_risk(struct savings *savings, struct progress *progress)
{
    const struct graph *graph = savings->graph;
    for (uint32_t next = 0; next < savings->at_risk.count && progress_step(progress, next);
         next++) {
        node_id node = savings->at_risk.at[next];
        struct edges targets = graph_targets(graph, node);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if (savings->states[target] != STAYS)
                continue;
            const struct edge *support = parent_edge(graph, graph->parent_edges, target);
            if (support && (support->node == node || graph_is_combined(graph, target))) {
                savings->states[target] = AT_RISK;
                VECTOR_PUSH(savings->at_risk, target);
            }
        }
    }
}

bool savings_takes_node(const struct savings *savings, node_id node)
{
    return savings->states[node] >= AT_RISK;
}

static bool is_cut(const struct savings *savings, node_id source, node_id target)
{
    return savings->cut.count && map_get(&savings->cut, hash_join(source, target)) != MAP_NONE;
}

static bool keeps(const struct savings *savings, node_id source, node_id target)
{
    return !savings_takes_node(savings, source) && !is_cut(savings, source, target) &&
           parent_edges_reach(savings->graph, savings->graph->parent_edges, source);
}

static bool is_needed(const struct savings *savings, node_id node)
{
    struct edges sources = graph_sources(savings->graph, node);
    if (graph_is_combined(savings->graph, node))
        return keeps(savings, sources.at[0].node, node) && keeps(savings, sources.at[1].node, node);
    for (uint32_t i = 0; i < sources.count; i++)
        if (keeps(savings, sources.at[i].node, node))
            return true;
    return false;
}

/* Keeps `node`, and then whatever at risk that keeps. */
static void keep(struct savings *savings, node_id node)
{
    savings->states[node] = STAYS;
    VECTOR_PUSH(savings->kept, node);
    while (savings->kept.count) {
        node_id source = savings->kept.at[--savings->kept.count];
        struct edges targets = graph_targets(savings->graph, source);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if (savings->states[target] == AT_RISK && !is_cut(savings, source, target) &&
                (!graph_is_combined(savings->graph, target) || is_needed(savings, target))) {
                savings->states[target] = STAYS;
                VECTOR_PUSH(savings->kept, target);
            }
        }
    }
}

static void restore(struct savings *savings)
{
    while (savings->at_risk.count)
        savings->states[savings->at_risk.at[--savings->at_risk.count]] = STAYS;
    while (savings->pinned.count)
        savings->states[savings->pinned.at[--savings->pinned.count]] = STAYS;
    map_clear(&savings->cut);
    map_clear(&savings->lone_index);
    savings->lone.count = 0;
}

static void endanger(struct savings *savings, node_id node, enum node_state state)
{
    if (savings->states[node] == PINNED && state == AT_RISK)
        return;
    if (!savings_takes_node(savings, node))
        VECTOR_PUSH(savings->at_risk, node);
    if (savings->states[node] != REMOVED)
        savings->states[node] = state;
}

/* Finds what goes, given what has been removed or put at risk. */
static int64_t settle(struct savings *savings, struct progress *progress)
{
    spread_risk(savings, progress);
    for (uint32_t i = 0; i < savings->at_risk.count && progress_step(progress, i); i++) {
        node_id node = savings->at_risk.at[i];
        if (savings->states[node] == AT_RISK && is_needed(savings, node))
            keep(savings, node);
    }
    if (progress_cancelled(progress))
        return NO_VALUE;
    struct weight sum = {0};
    uint32_t gone = 0;
    for (uint32_t i = 0; i < savings->at_risk.count; i++) {
        node_id node = savings->at_risk.at[i];
        if (savings->states[node] != STAYS) {
            sum.bytes += savings->weights[node].bytes;
            sum.in_file += savings->weights[node].in_file;
            sum.unlisted += savings->weights[node].unlisted;
            gone++;
        }
    }
    for (uint32_t i = 0; i < savings->lone.count; i++) {
        item_id item = savings->lone.at[i];
        if (!savings_takes_node(savings, build_item_node(savings->build, item)) &&
            listed_size(savings, item)) {
            sum.bytes += listed_size(savings, item);
            sum.in_file += size_in_file(savings, item);
        }
    }
    double unlisted = sum.bytes ? (double)sum.unlisted + savings->tables_per_node * gone : 0;
    savings->unlisted_share = sum.bytes ? unlisted / (double)sum.bytes : 0;
    savings->estimate = sum.in_file + (int64_t)(unlisted + 0.5);
    return sum.bytes;
}

static void cut_edge(struct savings *savings, struct cut_edge edge)
{
    map_add(&savings->cut, hash_join(edge.source, edge.target), 0);
    endanger(savings, edge.target, AT_RISK);
}

static void cut_new_edges(struct savings *savings, node_id node)
{
    struct edges targets = graph_targets(savings->graph, node);
    for (uint32_t i = 0; i < targets.count; i++) {
        node_id compared =
            node_in(savings->comparison->builds[AFTER], savings->build, targets.at[i].node);
        if (compared != NO_NODE && node_is_unshared(savings->comparison, AFTER, compared))
            cut_edge(savings, (struct cut_edge){.source = node, .target = targets.at[i].node});
    }
}

/* Each instantiation of a shared generic method has a node with no bytes, which keeps the method's
 * code and what that instantiation needs. Such a node goes when the method does. */
static bool is_from_instantiation(const struct graph *graph, struct edge source)
{
    return graph->verbs[source.reason] == VERB_INSTANTIATES;
}

void savings_add_to_group(struct groups *groups, group_id group, const struct build *build,
                          node_id node)
{
    node = savings_node(build, node);
    if (node == NO_NODE)
        return;
    groups_add_node(groups, group, node);
    struct edges sources = graph_sources(groups->graph, node);
    for (uint32_t i = 0; i < sources.count; i++)
        if (is_from_instantiation(groups->graph, sources.at[i]))
            groups_add_node(groups, group, sources.at[i].node);
}

static void remove_node(struct savings *savings, const struct map *staying, node_id node)
{
    if (node == NO_NODE || map_get(staying, hash_join(0, node)) != MAP_NONE)
        return;
    endanger(savings, node, REMOVED);
    struct edges sources = graph_sources(savings->graph, node);
    for (uint32_t i = 0; i < sources.count; i++)
        if (is_from_instantiation(savings->graph, sources.at[i]))
            endanger(savings, sources.at[i].node, REMOVED);
}

int64_t savings_remove(struct savings *savings, const struct removal *removal,
                       struct progress *progress)
{
    const struct selection *selection = &removal->what;
    const struct build *own = savings->comparison->builds[AFTER];
    restore(savings);
    for (uint32_t i = 0; i < removal->pinned.count; i++) {
        savings->states[removal->pinned.at[i]] = PINNED;
        VECTOR_PUSH(savings->pinned, removal->pinned.at[i]);
    }
    struct map staying = {0};
    for (uint32_t i = 0; i < removal->cuts.count; i++) {
        cut_edge(savings, removal->cuts.at[i]);
        map_add(&staying, hash_join(0, removal->cuts.at[i].target), 0);
    }
    for (uint32_t i = 0; i < removal->frontier.count; i++) {
        node_id node = savings_node(own, removal->frontier.at[i]);
        if (node == NO_NODE)
            continue;
        if (node_is_unshared(savings->comparison, AFTER, removal->frontier.at[i])) {
            endanger(savings, node, REMOVED);
        } else {
            cut_new_edges(savings, node);
            map_add(&staying, hash_join(0, node), 0);
        }
    }
    bool has_any = removal->cuts.count || selection->nodes[AFTER].count;
    for (uint32_t i = 0; i < selection->nodes[AFTER].count; i++)
        remove_node(savings, &staying, savings_node(own, selection->nodes[AFTER].at[i]));
    for (uint32_t i = 0; i < selection->items[AFTER].count; i++) {
        item_id item = selection->items[AFTER].at[i];
        node_id node = build_item_node(savings->build, item);
        has_any |= node != NO_NODE;
        if (node != NO_NODE && !savings_goes_alone(savings->build, item))
            remove_node(savings, &staying, node);
        else if (node != NO_NODE && map_add(&savings->lone_index, hash_join(0, item),
                                            savings->lone.count) == savings->lone.count)
            VECTOR_PUSH(savings->lone, item);
    }
    map_free(&staying);
    return has_any ? settle(savings, progress) : NO_VALUE;
}

struct saving *savings_of_groups(const struct savings *savings, const struct groups *groups,
                                 const struct dominators *dominators)
{
    uint32_t count = savings->graph->node_count;
    double *weights = memory_resize(NULL, count, sizeof *weights);
    for (node_id node = 0; node < count; node++)
        weights[node] = (double)savings->weights[node].bytes;
    double *bytes = dominators_weigh(dominators, groups, weights);
    for (node_id node = 0; node < count; node++)
        weights[node] = (double)(savings->weights[node].in_file + savings->weights[node].unlisted) +
                        savings->tables_per_node;
    double *estimates = dominators_weigh(dominators, groups, weights);
    struct saving *all = memory_zeroed(groups->outers.count, sizeof *all);
    for (group_id group = 0; group < groups->outers.count; group++)
        if (bytes[group] != 0)
            all[group] = (struct saving){.bytes = (int64_t)bytes[group],
                                         .estimate = (int64_t)(estimates[group] + 0.5)};
    free(weights);
    free(bytes);
    free(estimates);
    return all;
}

bool savings_takes(const struct savings *savings, item_id item)
{
    node_id node = node_of(savings->build, item);
    return node != NO_NODE && listed_size(savings, item) &&
           (savings_takes_node(savings, node) ||
            (savings->lone.count && map_get(&savings->lone_index, hash_join(0, item)) != MAP_NONE));
}

int64_t savings_file_estimate(const struct savings *savings)
{
    return savings->estimate;
}
