#include "model/graph/savings.h"

#include "model/build/parent_edges.h"
#include "model/compare/node_match.h"

enum __attribute__((packed)) node_state { STAYS, AT_RISK, REMOVED };

struct weight {
    int64_t bytes;    /* in the comparison's sizes */
    int64_t in_file;  /* of the items that have those bytes */
    int64_t unlisted; /* in the file too, for items that the comparison gives no size */
};

struct savings {
    const struct comparison *comparison;
    const struct build *build;
    const struct graph *graph;
    enum node_state *states;
    struct weight *weights; /* by node */
    struct map cut;         /* the nodes that stay, but without their edges to new ones */
    VECTOR(node_id) at_risk;
    VECTOR(node_id) kept;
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
    return build_item(build, item)->role == ROLE_BLOB ? NO_NODE : build_item_node(build, item);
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
    return comparison_item_node(savings->comparison, AFTER, id) == NO_NODE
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

bool savings_possible(const struct build *build, struct error *error)
{
    const struct graph *graph = graph_require(build, error);
    if (!graph)
        return false;
    if (graph->phase == GRAPH_CODEGEN)
        return error_set(error,
                         "%s is a codegen graph, which hangs all reflection from one root and "
                         "lacks inlined methods, so it gives no savings; use the scan graph of an "
                         "optimised build",
                         graph->name);
    if (graph->phase == GRAPH_TRIMMER)
        return error_set(error,
                         "%s is a trimmer's log, which leaves edges out, so it predicts no "
                         "savings; 'why' and 'causes' work with it",
                         graph->name);
    if (build->traits & BUILD_GRAPH_ONLY)
        return error_set(error, "%s has no sizes; give its mstat to get savings", graph->name);
    return true;
}

struct savings *savings_new(const struct comparison *comparison, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    if (!savings_possible(build, error))
        return NULL;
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
    free(savings->at_risk.at);
    free(savings->kept.at);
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

static bool is_cut(const struct savings *savings, node_id source, node_id target)
{
    return map_get(&savings->cut, hash_join(0, source)) != MAP_NONE &&
           node_is_unshared(savings->comparison, AFTER, target);
}

static bool keeps(const struct savings *savings, node_id source, node_id target)
{
    return savings->states[source] == STAYS && !is_cut(savings, source, target) &&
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
    map_clear(&savings->cut);
}

static void endanger(struct savings *savings, node_id node, enum node_state state)
{
    if (savings->states[node] == STAYS)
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
    double unlisted = sum.bytes ? (double)sum.unlisted + savings->tables_per_node * gone : 0;
    savings->unlisted_share = sum.bytes ? unlisted / (double)sum.bytes : 0;
    savings->estimate = sum.in_file + (int64_t)(unlisted + 0.5);
    return sum.bytes;
}

int64_t savings_remove(struct savings *savings, struct node_list nodes, struct progress *progress)
{
    restore(savings);
    for (uint32_t i = 0; i < nodes.count; i++)
        endanger(savings, nodes.at[i], REMOVED);
    return settle(savings, progress);
}

static void cut_new_edges(struct savings *savings, node_id node)
{
    map_add(&savings->cut, hash_join(0, node), node);
    struct edges targets = graph_targets(savings->graph, node);
    for (uint32_t i = 0; i < targets.count; i++)
        if (node_is_unshared(savings->comparison, AFTER, targets.at[i].node))
            endanger(savings, targets.at[i].node, AT_RISK);
}

int64_t savings_remove_selection(struct savings *savings, const struct selection *selection,
                                 struct progress *progress)
{
    restore(savings);
    for (uint32_t i = 0; i < selection->frontier.count; i++) {
        node_id node = selection->frontier.at[i];
        if (node_is_unshared(savings->comparison, AFTER, node))
            endanger(savings, node, REMOVED);
        else
            cut_new_edges(savings, node);
    }
    struct node_list nodes = selection_nodes(selection, savings->comparison, AFTER);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (map_get(&savings->cut, hash_join(0, nodes.at[i])) == MAP_NONE)
            endanger(savings, nodes.at[i], REMOVED);
    free(nodes.at);
    return nodes.count ? settle(savings, progress) : NO_VALUE;
}

bool savings_takes(const struct savings *savings, item_id item)
{
    node_id node = node_of(savings->build, item);
    return node != NO_NODE && savings->states[node] != STAYS && listed_size(savings, item);
}

int64_t savings_file_estimate(const struct savings *savings)
{
    return savings->estimate;
}
