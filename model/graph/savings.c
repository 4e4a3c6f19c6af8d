#include "model/graph/savings.h"

#include "model/graph/support.h"

/* An unwind record, its index entry and padding to the next method, none of which the mstat lists.
 * It is about 58 on Linux x64 and 19 on macOS arm64, and an mstat does not name its target. */
enum { METHOD_OVERHEAD = 50 };

enum __attribute__((packed)) fate { STAYS, DOUBTED, REMOVED };

struct weight {
    int64_t bytes, in_file;
};

struct savings {
    const struct build *build;
    const struct graph *graph;
    enum fate *fates;
    struct weight *weights; /* by node */
    VECTOR(node_id) doubted;
    VECTOR(node_id) rescued;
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
    savings->fates = memory_zeroed(build->graph->node_count, sizeof *savings->fates);
    savings->weights = memory_zeroed(build->graph->node_count, sizeof *savings->weights);
    weigh(savings);
    return savings;
}

void savings_free(void *savings_to_free)
{
    struct savings *savings = savings_to_free;
    if (!savings)
        return;
    free(savings->fates);
    free(savings->weights);
    free(savings->doubted.at);
    free(savings->rescued.at);
    free(savings);
}

/* Doubts each node whose one recorded support is in doubt. All others surely stay. */
static void spread_doubt(struct savings *savings, struct progress *progress)
{
    const struct graph *graph = savings->graph;
    for (uint32_t next = 0; next < savings->doubted.count && progress_step(progress, next);
         next++) {
        node_id node = savings->doubted.at[next];
        struct edges targets = graph_targets(graph, node);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if (savings->fates[target] != STAYS)
                continue;
            const struct edge *support = support_edge(graph, graph->support, target);
            if (support && (support->node == node || graph_is_combined(graph, target))) {
                savings->fates[target] = DOUBTED;
                VECTOR_PUSH(savings->doubted, target);
            }
        }
    }
}

static bool stays(const struct savings *savings, node_id node)
{
    return savings->fates[node] == STAYS &&
           support_reaches(savings->graph, savings->graph->support, node);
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

/* Keeps `node`, and then whatever in doubt that keeps. */
static void rescue(struct savings *savings, node_id node)
{
    savings->fates[node] = STAYS;
    VECTOR_PUSH(savings->rescued, node);
    while (savings->rescued.count) {
        struct edges targets =
            graph_targets(savings->graph, savings->rescued.at[--savings->rescued.count]);
        for (uint32_t i = 0; i < targets.count; i++) {
            node_id target = targets.at[i].node;
            if (savings->fates[target] == DOUBTED &&
                (!graph_is_combined(savings->graph, target) || is_needed(savings, target))) {
                savings->fates[target] = STAYS;
                VECTOR_PUSH(savings->rescued, target);
            }
        }
    }
}

int64_t savings_remove(struct savings *savings, struct node_list nodes, struct progress *progress)
{
    while (savings->doubted.count)
        savings->fates[savings->doubted.at[--savings->doubted.count]] = STAYS;
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (savings->fates[nodes.at[i]] == STAYS)
            VECTOR_PUSH(savings->doubted, nodes.at[i]);
        savings->fates[nodes.at[i]] = REMOVED;
    }
    spread_doubt(savings, progress);
    for (uint32_t i = 0; i < savings->doubted.count && progress_step(progress, i); i++) {
        node_id node = savings->doubted.at[i];
        if (savings->fates[node] == DOUBTED && is_needed(savings, node))
            rescue(savings, node);
    }
    if (progress_cancelled(progress))
        return NO_VALUE;
    int64_t bytes = 0;
    uint32_t gone = 0;
    savings->estimate = 0;
    for (uint32_t i = 0; i < savings->doubted.count; i++) {
        node_id node = savings->doubted.at[i];
        if (savings->fates[node] != STAYS) {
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
    return node != NO_NODE && savings->fates[node] != STAYS;
}

int64_t savings_file_estimate(const struct savings *savings)
{
    return savings->estimate;
}
