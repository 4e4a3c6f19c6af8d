#include "model/graph/savings.h"

#include "model/build/parent_edges.h"

/* An unwind record, its index entry and padding to the next method, none of which the mstat lists.
 * It is about 58 on Linux x64 and 19 on macOS arm64, and an mstat does not name its target. */
enum { METHOD_OVERHEAD = 50 };

enum __attribute__((packed)) node_state { STAYS, AT_RISK, REMOVED };

struct weight {
    int64_t bytes, in_file;
};

struct savings {
    const struct build *build;
    const struct graph *graph;
    enum node_state *states;
    struct weight *weights; /* by node */
    VECTOR(node_id) at_risk;
    VECTOR(node_id) kept;
    /* The blobs in the file have no nodes. They are taken to grow with the number of nodes, which
     * predicts generic code better than named bytes do. */
    double tables_per_node;
    double table_share; /* in the latest removal, for each named byte */
    int64_t estimate;
};

/* The parts of blobs have nodes only if a log names them, and the figures must not depend on that.
 */
static node_id node_of(const struct build *build, item_id item)
{
    return build_item(build, item)->role == ROLE_BLOB ? NO_NODE : build_item_node(build, item);
}

static int64_t size_in_file(const struct item *item)
{
    return (item->flags & ITEM_MEMORY_ONLY ? 0 : item->size) +
           (item->role == ROLE_METHOD && item->size ? METHOD_OVERHEAD : 0);
}

double savings_item_estimate(const struct savings *savings, item_id id)
{
    const struct item *item = build_item(savings->build, id);
    return (double)size_in_file(item) + savings->table_share * (double)item->size;
}

static void weigh(struct savings *savings)
{
    const struct build *build = savings->build;
    int64_t tables = 0;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (item->role == ROLE_BLOB && !(item->flags & (ITEM_MEMORY_ONLY | ITEM_FILE_ONLY)))
            tables += item->size;
    }

    savings->tables_per_node = (double)tables / (build->graph->node_count + 1);
    for (item_id id = 0; id < build->item_nodes.count; id++) {
        node_id node = node_of(build, id);
        if (node != NO_NODE) {
            savings->weights[node].bytes += build_item(build, id)->size;
            savings->weights[node].in_file += size_in_file(build_item(build, id));
        }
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

struct savings *savings_new(const struct build *build, struct error *error)
{
    if (!savings_possible(build, error))
        return NULL;
    struct savings *savings = memory_zeroed(1, sizeof *savings);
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

static bool stays(const struct savings *savings, node_id node)
{
    return savings->states[node] == STAYS &&
           parent_edges_reach(savings->graph, savings->graph->parent_edges, node);
}

static bool is_needed(const struct savings *savings, node_id node)
{
    struct edges sources = graph_sources(savings->graph, node);
    if (graph_is_combined(savings->graph, node))
        return stays(savings, sources.at[0].node) && stays(savings, sources.at[1].node);
    for (uint32_t i = 0; i < sources.count; i++)
        if (stays(savings, sources.at[i].node))
            return true;
    return false;
}

/* Keeps `node`, and then whatever at risk that keeps. */
static void keep(struct savings *savings, node_id node)
{
    savings->states[node] = STAYS;
    VECTOR_PUSH(savings->kept, node);
    while (savings->kept.count) {
        struct edges targets =
            graph_targets(savings->graph, savings->kept.at[--savings->kept.count]);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if (savings->states[target] == AT_RISK &&
                (!graph_is_combined(savings->graph, target) || is_needed(savings, target))) {
                savings->states[target] = STAYS;
                VECTOR_PUSH(savings->kept, target);
            }
        }
    }
}

int64_t savings_remove(struct savings *savings, struct node_list nodes, struct progress *progress)
{
    while (savings->at_risk.count)
        savings->states[savings->at_risk.at[--savings->at_risk.count]] = STAYS;
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (savings->states[nodes.at[i]] == STAYS)
            VECTOR_PUSH(savings->at_risk, nodes.at[i]);
        savings->states[nodes.at[i]] = REMOVED;
    }
    spread_risk(savings, progress);
    for (uint32_t i = 0; i < savings->at_risk.count && progress_step(progress, i); i++) {
        node_id node = savings->at_risk.at[i];
        if (savings->states[node] == AT_RISK && is_needed(savings, node))
            keep(savings, node);
    }
    if (progress_cancelled(progress))
        return NO_VALUE;
    int64_t bytes = 0;
    uint32_t gone = 0;
    savings->estimate = 0;
    for (uint32_t i = 0; i < savings->at_risk.count; i++) {
        node_id node = savings->at_risk.at[i];
        if (savings->states[node] != STAYS) {
            bytes += savings->weights[node].bytes;
            savings->estimate += savings->weights[node].in_file;
            gone++;
        }
    }
    savings->table_share = bytes ? savings->tables_per_node * gone / (double)bytes : 0;
    savings->estimate += (int64_t)(savings->table_share * (double)bytes + 0.5);
    return bytes;
}

bool savings_takes(const struct savings *savings, item_id item)
{
    node_id node = node_of(savings->build, item);
    return node != NO_NODE && savings->states[node] != STAYS;
}

int64_t savings_file_estimate(const struct savings *savings)
{
    return savings->estimate;
}
