#include "model/graph/trace.h"

#include "model/base/sort.h"
#include "model/build/parent_edges.h"
#include "model/compare/node_match.h"

/* One of the edges that were followed, in a list of those from one trace node. */
struct trace_edge {
    uint32_t target, next;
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
    struct text name;
};

void trace_write_name(const struct build *build, node_id node, enum name_form form,
                      struct text *text)
{
    size_t start = text->size;
    node_write_name(build, node, form, text);
    enum node_role role = graph_role(build->graph, node);
    if (role == NODE_PROXY)
        text->size = start + bytes_find(text_since(text, start), BYTES(" {"));
    if (role != NODE_BOOKKEEPING)
        name_to_source(text, start);
}

static bool is_new(const struct tracer *tracer, node_id node)
{
    return node_is_unshared(tracer->comparison, tracer->side, node);
}

static uint32_t trace_node_of(struct tracer *tracer, node_id node)
{
    struct trace *trace = tracer->trace;
    if (trace->of_node[node] != NO_TRACE_NODE)
        return trace->of_node[node];
    const struct graph *graph = tracer->build->graph;
    struct trace_node traced = {
        .node = node, .via = NO_TRACE_NODE, .is_written = graph_is_written(graph, node)};
    traced.is_own = traced.is_written && own_code_has(tracer->own, tracer->build, node);
    traced.is_cause = traced.is_own || graph->shapes[node] == SHAPE_ROOT ||
                      (traced.is_written && !is_new(tracer, node));
    if (traced.is_cause) {
        tracer->name.size = 0;
        trace_write_name(tracer->build, node, NAME_FULL, &tracer->name);
        traced.name = hash_bytes(text_bytes(&tracer->name));
    }
    VECTOR_PUSH(trace->nodes, traced);
    VECTOR_PUSH(tracer->first_edges, NO_TRACE_NODE);
    return trace->of_node[node] = trace->nodes.count - 1;
}

/* The edges into `node` that may have brought it in. Bookkeeping that both builds have has no new
 * reason, so any one will do. */
static struct edges edges_to_follow(const struct tracer *tracer, node_id node)
{
    const struct graph *graph = tracer->build->graph;
    struct edges sources = graph_sources(graph, node);
    if (graph_is_combined(graph, node)) {
        bool second = is_new(tracer, sources.at[1].node) && !is_new(tracer, sources.at[0].node);
        return (struct edges){sources.at + second, 1};
    }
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
            VECTOR_PUSH(tracer->edges, (struct trace_edge){index, tracer->first_edges.at[source]});
            tracer->first_edges.at[source] = tracer->edges.count - 1;
        }
    }
}

/* Adds `cause` to a trace node's causes, and says whether that is news to what it leads to. Causes
 * come one at a time, so a repeat is always the latest. */
static bool charge(struct trace_node *traced, uint32_t cause, bool shares)
{
    uint8_t count = traced->cause_count;
    if (count > TRACE_MOST_NAMED || (count && (!shares || traced->causes[count - 1] == cause)))
        return false;
    if (count < TRACE_MOST_NAMED)
        traced->causes[count] = cause;
    traced->cause_count++;
    return true;
}

/* Charges everything that the queued trace nodes lead to. */
static void spread(struct tracer *tracer, uint32_t cause)
{
    struct trace *trace = tracer->trace;
    /* A trimmer's log has edges that are no reason on their own, as from a virtual method to its
     * overrides, so there the first cause keeps what it reaches. */
    bool shares = tracer->build->graph->phase != GRAPH_TRIMMER;
    for (uint32_t next = 0; next < tracer->queue.count; next++) {
        uint32_t source = tracer->queue.at[next];
        for (uint32_t edge = tracer->first_edges.at[source]; edge != NO_TRACE_NODE;
             edge = tracer->edges.at[edge].next) {
            uint32_t target = tracer->edges.at[edge].target;
            if (!charge(&trace->nodes.at[target], cause, shares))
                continue;
            if (trace->nodes.at[target].cause_count == 1) {
                trace->nodes.at[target].via = source;
                VECTOR_PUSH(trace->order, target);
            }
            VECTOR_PUSH(tracer->queue, target);
        }
    }
    tracer->queue.count = 0;
}

/* Takes the causes by name, the program's own first. */
static void descend(struct tracer *tracer)
{
    struct trace *trace = tracer->trace;
    VECTOR(struct sort_entry) causes = {0};
    for (uint32_t i = 0; i < trace->nodes.count; i++) {
        const struct trace_node *traced = &trace->nodes.at[i];
        if (traced->is_cause)
            VECTOR_PUSH(causes, (struct sort_entry){
                                    (uint64_t)!traced->is_own << 63 | traced->name >> 1, 0, i});
    }
    sort_entries(causes.at, causes.count);
    for (uint32_t first = 0, end = 0; first < causes.count; first = end) {
        for (; end < causes.count && causes.at[end].major == causes.at[first].major; end++) {
            charge(&trace->nodes.at[causes.at[end].value], causes.at[first].value, false);
            VECTOR_PUSH(trace->order, causes.at[end].value);
            VECTOR_PUSH(tracer->queue, causes.at[end].value);
        }
        spread(tracer, causes.at[first].value);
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
    descend(&tracer);
    free(tracer.first_edges.at);
    free(tracer.edges.at);
    free(tracer.queue.at);
    text_free(&tracer.name);
}

void trace_free(struct trace *trace)
{
    free(trace->nodes.at);
    free(trace->order.at);
    free(trace->of_node);
}
