#include "model/causes/trace.h"

#include "model/base/sort.h"
#include "model/build/node_name.h"
#include "model/build/parent_edges.h"
#include "model/compare/node_match.h"

/* One of the edges that were followed, in a list of those from one trace node. */
struct trace_edge {
    uint32_t target, reason, next;
};

struct tracer {
    struct trace *trace;
    const struct comparison *comparison;
    enum side side;
    const struct build *build;
    struct own_code *own;
    VECTOR(uint32_t) first_edges; /* by trace node */
    VECTOR(struct trace_edge) edges;
    VECTOR(uint32_t) queue;
    struct map reflected; /* by node: what is_reflected has found */
    /* Passing a cause through what many share already only serves two-part reasons. It takes
     * quadratic time, so it stops after this many nodes. */
    int64_t spare_steps;
};

static bool is_new(const struct tracer *tracer, node_id node)
{
    return node_is_unshared(tracer->comparison, tracer->side, node);
}

/* Of a combined node's two sources, the one that only this build has, or else the primary. */
static const struct edge *newer_source(const struct tracer *tracer, node_id node)
{
    const struct edge *both = graph_sources(tracer->build->graph, node).at;
    return both + (is_new(tracer, both[1].node) && !is_new(tracer, both[0].node));
}

/* Whether the way that first reached a new node comes through reflection, or from a root that the
 * project names. A whole way has one answer, so each is followed once. */
static bool is_reflected(struct tracer *tracer, node_id node)
{
    const struct graph *graph = tracer->build->graph;
    uint32_t answer = MAP_NONE;
    tracer->queue.count = 0;
    while ((answer = map_get(&tracer->reflected, hash_join(0, node))) == MAP_NONE) {
        enum node_role role = graph_role(graph, node);
        bool is_combined = graph_is_combined(graph, node);
        const struct edge *edge = is_combined ? newer_source(tracer, node)
                                              : parent_edge(graph, graph->parent_edges, node);
        answer = role == NODE_ANNOTATION || role == NODE_ATTRIBUTE || role > NODE_ROOT;
        if (answer || !edge || (!is_combined && !is_new(tracer, node)))
            break;
        map_add(&tracer->reflected, hash_join(0, node), false);
        VECTOR_PUSH(tracer->queue, node);
        node = edge->node;
    }
    while (tracer->queue.count)
        map_claim(&tracer->reflected, hash_join(0, tracer->queue.at[--tracer->queue.count]))
            ->value = answer;
    return answer;
}

static uint32_t trace_node_of(struct tracer *tracer, node_id node)
{
    struct trace *trace = tracer->trace;
    if (trace->of_node[node] != NO_TRACE_NODE)
        return trace->of_node[node];
    const struct graph *graph = tracer->build->graph;
    struct trace_node traced = {.node = node,
                                .via = NO_TRACE_NODE,
                                .latest = NO_TRACE_NODE,
                                .is_written = graph_is_written(graph, node)};
    traced.is_own = traced.is_written && own_code_has(tracer->own, tracer->build, node);
    traced.is_cause = graph->shapes[node] == SHAPE_ROOT ||
                      (traced.is_written && !is_new(tracer, node)) ||
                      (traced.is_own && !is_reflected(tracer, node));
    traced.is_side_effect = traced.is_cause && graph->shapes[node] != SHAPE_ROOT &&
                            graph_role(graph, node) != NODE_METHOD;
    traced.name = traced.is_cause ? node_keys(tracer->build, node).self : 0;
    unknowns_see_node(&trace->unknowns, graph, node);
    VECTOR_PUSH(trace->nodes, traced);
    VECTOR_PUSH(tracer->first_edges, NO_TRACE_NODE);
    return trace->of_node[node] = trace->nodes.count - 1;
}

/* Only where causes can share does it matter who brings each of two new sources. */
static bool needs_both(const struct tracer *tracer, node_id node)
{
    const struct graph *graph = tracer->build->graph;
    const struct edge *both = graph_sources(graph, node).at;
    return graph->has_every_edge && graph_is_combined(graph, node) &&
           is_new(tracer, both[0].node) && is_new(tracer, both[1].node);
}

/* The edges into `node` that may have brought it in. Bookkeeping that both builds have has no new
 * reason, so any one will do. */
static struct edges edges_to_follow(const struct tracer *tracer, node_id node)
{
    const struct graph *graph = tracer->build->graph;
    struct edges sources = graph_sources(graph, node);
    if (graph_is_combined(graph, node))
        return needs_both(tracer, node) ? sources : (struct edges){newer_source(tracer, node), 1};
    if (is_new(tracer, node))
        return sources;
    const struct edge *edge = parent_edge(graph, graph->parent_edges, node);
    return (struct edges){edge, edge != NULL};
}

/* Trace nodes are added as they are met, so this reaches all that lead to the first ones. */
static void climb(struct tracer *tracer)
{
    for (uint32_t index = 0; index < tracer->trace->nodes.count; index++) {
        if (tracer->trace->nodes.at[index].is_cause)
            continue;
        struct edges edges = edges_to_follow(tracer, tracer->trace->nodes.at[index].node);
        for (uint32_t i = 0; i < edges.count; i++) {
            uint32_t source = trace_node_of(tracer, edges.at[i].node);
            VECTOR_PUSH(tracer->edges, (struct trace_edge){index, edges.at[i].reason,
                                                           tracer->first_edges.at[source]});
            tracer->first_edges.at[source] = tracer->edges.count - 1;
        }
    }
}

/* Adds `cause` to a trace node's causes, and says whether that is news to what it leads to. Causes
 * come one at a time, so a repeat is always the latest. */
static bool charge(struct tracer *tracer, struct trace_node *traced, uint32_t cause, bool shares)
{
    uint8_t count = traced->cause_count;
    if (count && (!shares || traced->latest == cause))
        return false;
    if (count > TRACE_MOST_NAMED && tracer->spare_steps-- <= 0)
        return false;
    if (count < TRACE_MOST_NAMED)
        traced->causes[count] = cause;
    if (count <= TRACE_MOST_NAMED)
        traced->cause_count++;
    traced->latest = cause;
    return true;
}

static bool has_both(const struct tracer *tracer, node_id node, uint32_t cause)
{
    const struct trace *trace = tracer->trace;
    const struct edge *both = graph_sources(tracer->build->graph, node).at;
    return trace->nodes.at[trace->of_node[both[0].node]].latest == cause &&
           trace->nodes.at[trace->of_node[both[1].node]].latest == cause;
}

/* What a cause may be charged with, among all that it helps to keep. */
enum claim {
    CLAIM_SHARES,     /* what it would keep alone, whoever else has that */
    CLAIM_BY_PRIMARY, /* what no other has, but of two-part reasons only where it has the first */
    CLAIM_REST,       /* what no other has */
};

static bool may_pass(const struct tracer *tracer, uint32_t source, node_id target, uint32_t cause,
                     enum claim claim)
{
    if (claim == CLAIM_REST || !needs_both(tracer, target))
        return true;
    node_id primary = graph_sources(tracer->build->graph, target).at[0].node;
    return claim == CLAIM_SHARES ? has_both(tracer, target, cause)
                                 : tracer->trace->nodes.at[source].node == primary;
}

/* Charges everything that the queued trace nodes lead to. */
static void spread(struct tracer *tracer, uint32_t cause, enum claim claim)
{
    struct trace *trace = tracer->trace;
    for (uint32_t next = 0; next < tracer->queue.count; next++) {
        uint32_t source = tracer->queue.at[next];

        for (uint32_t edge = tracer->first_edges.at[source]; edge != NO_TRACE_NODE;
             edge = tracer->edges.at[edge].next) {
            uint32_t index = tracer->edges.at[edge].target;
            struct trace_node *target = &trace->nodes.at[index];
            if (!may_pass(tracer, source, target->node, cause, claim) ||
                !charge(tracer, target, cause, claim == CLAIM_SHARES))
                continue;
            if (target->cause_count == 1) {
                target->via = source;
                target->reason = tracer->edges.at[edge].reason;
                VECTOR_PUSH(trace->order, index);
            }
            VECTOR_PUSH(tracer->queue, index);
        }
    }
    tracer->queue.count = 0;
}

/* What needs one source from one cause and the other from another goes to its first source's. */
static void spread_jointly(struct tracer *tracer, enum claim claim)
{
    struct trace *trace = tracer->trace;
    for (uint32_t i = 0, count = trace->order.count;
         tracer->build->graph->has_every_edge && i < count; i++) {
        VECTOR_PUSH(tracer->queue, trace->order.at[i]);
        spread(tracer, trace->nodes.at[trace->order.at[i]].causes[0], claim);
    }
}

/* Takes the causes of one sort by name, the program's own first. */
static void descend(struct tracer *tracer, bool side_effects)
{
    struct trace *trace = tracer->trace;
    VECTOR(struct sort_entry) causes = {0};
    for (uint32_t i = 0; i < trace->nodes.count; i++) {
        const struct trace_node *traced = &trace->nodes.at[i];
        if (traced->is_cause && traced->is_side_effect == side_effects)
            VECTOR_PUSH(causes, (struct sort_entry){
                                    (uint64_t)!traced->is_own << 63 | traced->name >> 1, 0, i});
    }
    sort_entries(causes.at, causes.count);
    for (uint32_t first = 0, end = 0; first < causes.count; first = end) {
        for (; end < causes.count && causes.at[end].major == causes.at[first].major; end++) {
            charge(tracer, &trace->nodes.at[causes.at[end].value], causes.at[first].value, false);
            VECTOR_PUSH(trace->order, causes.at[end].value);
            VECTOR_PUSH(tracer->queue, causes.at[end].value);
        }
        /* A trimmer's log has edges that are no reason on their own, as from a virtual method to
         * its overrides, so there the first cause keeps what it reaches. */
        spread(tracer, causes.at[first].value,
               !side_effects && graph_can(tracer->build->graph, GRAPH_EDGES_SUFFICE) ? CLAIM_SHARES
                                                                                     : CLAIM_REST);
    }
    free(causes.at);
}

void trace_find(struct trace *trace, const struct comparison *comparison, enum side side,
                struct own_code *own, const node_id *nodes, uint32_t count)
{
    const struct build *build = comparison->builds[side];
    *trace = (struct trace){.of_node = memory_none(build->graph->node_count, sizeof(uint32_t))};
    struct tracer tracer = {
        .trace = trace, .comparison = comparison, .side = side, .build = build, .own = own};
    for (uint32_t i = 0; i < count; i++)
        trace_node_of(&tracer, nodes[i]);
    climb(&tracer);
    enum { SPARE_STEPS = 2000000 };
    tracer.spare_steps = build->graph->has_every_edge ? SPARE_STEPS : 0;
    descend(&tracer, false);
    spread_jointly(&tracer, CLAIM_BY_PRIMARY);
    spread_jointly(&tracer, CLAIM_REST);
    descend(&tracer, true);
    map_free(&tracer.reflected);
    free(tracer.first_edges.at);
    free(tracer.edges.at);
    free(tracer.queue.at);
}

void trace_free(struct trace *trace)
{
    free(trace->nodes.at);
    free(trace->order.at);
    free(trace->of_node);
}
