/* Goes up from what is new, and finds the causes on the way. */
#include "model/build/parent_edges.h"
#include "model/causes/tracer.h"

static void join_cause(struct tracer *tracer, uint32_t index, uint64_t key, enum tier tier)
{
    struct trace *trace = tracer->trace;
    struct trace_node *traced = &trace->nodes.at[index];
    traced->cause = map_add(&tracer->causes, hash_join(key, tier), trace->causes.count);
    if (traced->cause == trace->causes.count)
        VECTOR_PUSH(trace->causes, (struct trace_cause){.key = key,
                                                        .node = index,
                                                        .changed = index,
                                                        .parent = NO_CAUSE,
                                                        .annotation = NO_TRACE_NODE,
                                                        .tier = tier});
    struct trace_cause *cause = &trace->causes.at[traced->cause];
    cause->is_old |= !tracer_is_new(tracer, traced->node) || traced->edit.kind == EDIT_MOVE;
    if (trace->nodes.at[cause->node].edit.is_generated && !traced->edit.is_generated)
        cause->node = index;
}

static bool is_in_upgrade(const struct tracer *tracer, node_id node)
{
    if (tracer->evidence->changes.packages.count == 0)
        return false;
    struct text assembly = {0};
    node_write_assembly(tracer->site.build, node, &assembly);
    uint32_t package = input_changes_package(&tracer->evidence->changes, text_bytes(&assembly));
    text_free(&assembly);
    return package != NO_CHANGE;
}

/* For code that both builds have and no one has edited. */
static enum tier tier_of_old(const struct tracer *tracer, const struct trace_node *traced)
{
    if (graph_role(tracer->graph, traced->node) != NODE_METHOD)
        return TIER_TYPE;
    return traced->edit.kind == EDIT_NOT_OWN &&
                   (input_changes_are_general(&tracer->evidence->changes) ||
                    is_in_upgrade(tracer, traced->node))
               ? TIER_INPUT
               : TIER_OLD;
}

/* New generated code that a method's statement asked for is reached from that method, as any other
 * callee is. */
static void classify(struct tracer *tracer, uint32_t index)
{
    struct trace_node *traced = &tracer->trace->nodes.at[index];
    node_id node = traced->node;
    bool is_new = tracer_is_new(tracer, node);
    if (tracer->graph->shapes[node] == SHAPE_ROOT) {
        bool is_projects = cause_is_projects_root(tracer->site.build, node);
        join_cause(tracer, index, node_keys(tracer->site.build, node).self,
                   is_projects                                             ? TIER_EDIT
                   : input_changes_are_general(&tracer->evidence->changes) ? TIER_INPUT
                                                                           : TIER_OLD);
        return;
    }
    if (!is_new && graph_node_is(tracer->graph, node, NODE_HAS_HIDDEN_HALF))
        join_cause(tracer, index, node_keys(tracer->site.build, node).self, TIER_OLD);
    if (!graph_is_written(tracer->graph, node))
        return;
    traced->edit =
        edits_of_node(tracer->evidence->edits, &tracer->evidence->own, tracer->site.side, node);
    if (traced->edit.kind == EDIT_DECLARATION ||
        (traced->edit.kind > EDIT_NONE && !(is_new && traced->edit.is_generated)))
        join_cause(tracer, index, traced->edit.key,
                   traced->edit.kind == EDIT_MOVE ? TIER_MOVE : TIER_EDIT);
    else if (!is_new)
        join_cause(tracer, index, node_keys(tracer->site.build, node).self,
                   tier_of_old(tracer, traced));
}

static uint32_t trace_node_of(struct tracer *tracer, node_id node)
{
    struct trace *trace = tracer->trace;
    if (trace->of_node[node] != NO_TRACE_NODE)
        return trace->of_node[node];
    unknowns_see_node(&trace->unknowns, tracer->graph, node);
    VECTOR_PUSH(trace->nodes, (struct trace_node){.node = node,
                                                  .via = NO_TRACE_NODE,
                                                  .cause = NO_CAUSE,
                                                  .owner.cause = NO_CAUSE});
    VECTOR_PUSH(tracer->first_edges, NO_TRACE_NODE);
    classify(tracer, trace->of_node[node] = trace->nodes.count - 1);
    return trace->of_node[node];
}

/* The edges into a trace node that may have brought it in. Bookkeeping that both builds have has no
 * new reason, so any one will do. */
static struct edges edges_to_follow(const struct tracer *tracer, const struct trace_node *traced)
{
    const struct graph *graph = tracer->graph;
    node_id node = traced->node;
    struct edges sources = graph_sources(graph, node);
    if (graph_is_combined(graph, node) && !tracer_needs_both(tracer, node))
        return (struct edges){sources.at + (tracer_is_new(tracer, sources.at[1].node) &&
                                            !tracer_is_new(tracer, sources.at[0].node)),
                              1};
    if (graph_is_combined(graph, node) || tracer_is_new(tracer, node))
        return sources;
    const struct edge *edge =
        traced->cause == NO_CAUSE ? parent_edge(graph, graph->parent_edges, node) : NULL;
    return (struct edges){edge, edge != NULL};
}

/* Trace nodes are added as they are met, so this reaches all that lead to the first ones. */
static void climb(struct tracer *tracer)
{
    for (uint32_t index = 0; index < tracer->trace->nodes.count; index++) {
        struct edges edges = edges_to_follow(tracer, &tracer->trace->nodes.at[index]);
        for (uint32_t i = 0; i < edges.count; i++) {
            uint32_t source = trace_node_of(tracer, edges.at[i].node);
            VECTOR_PUSH(tracer->edges, (struct trace_edge){index, edges.at[i].reason,
                                                           tracer->first_edges.at[source]});
            tracer->first_edges.at[source] = tracer->edges.count - 1;
        }
    }
}

/* The person's own method that an annotation was analysed for, or NO_TRACE_NODE. */
static uint32_t annotated_in(const struct tracer *tracer, node_id node)
{
    const struct graph *graph = tracer->graph;
    enum { MOST_STEPS = 8 };
    for (unsigned steps = 0; steps < MOST_STEPS && !graph_is_written(graph, node); steps++) {
        const struct edge *edge = parent_edge(graph, graph->parent_edges, node);
        node = edge ? edge->node : node;
    }
    uint32_t index = tracer->trace->of_node[node];
    const struct edit *edit = index == NO_TRACE_NODE ? NULL : &tracer->trace->nodes.at[index].edit;
    return edit && edit->kind != EDIT_NOT_OWN && !edit->is_generated ? index : NO_TRACE_NODE;
}

/* Each type that a method keeps for reflection is a cause. An annotation also keeps the members
 * that its type inherits, which go with the first type that is no mere base. */
static void add_reflection(struct tracer *tracer, uint32_t annotation, uint32_t method)
{
    struct trace *trace = tracer->trace;
    const struct build *build = tracer->site.build;
    node_id source = trace->nodes.at[annotation].node;
    uint64_t method_key = node_keys(build, trace->nodes.at[method].node).self;
    uint64_t main_type = 0;
    for (int takes_bases = 0; takes_bases < 2; takes_bases++) {
        for (uint32_t i = tracer->first_edges.at[annotation]; i != NO_TRACE_NODE;
             i = tracer->edges.at[i].next) {
            struct trace_edge edge = tracer->edges.at[i];
            struct trace_node *kept = &trace->nodes.at[edge.target];
            if (kept->cause != NO_CAUSE || !cause_is_reflection(tracer->graph, source, kept->node))
                continue;
            struct cause cause = cause_of_edge(tracer->site, trace->nodes.at[method].node, source,
                                               (struct edge){kept->node, edge.reason});
            if (!takes_bases && cause_keeps_only_a_base(&cause))
                continue;
            uint64_t type =
                takes_bases && main_type ? main_type : node_keys(build, kept->node).type;
            main_type = type;
            join_cause(tracer, edge.target, hash_join(method_key, type), TIER_EDIT);
            trace->causes.at[kept->cause].annotation = annotation;
            trace->causes.at[kept->cause].method = method;
            kept->reason = edge.reason;
        }
    }
}

/* A line that is as it was may now mean another overload of an upgraded package's method. */
static void note_upgraded_callee(struct tracer *tracer, uint32_t caller)
{
    struct trace *trace = tracer->trace;
    struct trace_cause *cause = &trace->causes.at[trace->nodes.at[caller].cause];
    for (uint32_t i = tracer->first_edges.at[caller]; cause->tier == TIER_OLD && i != NO_TRACE_NODE;
         i = tracer->edges.at[i].next) {
        if (is_in_upgrade(tracer, trace->nodes.at[tracer->edges.at[i].target].node)) {
            cause->tier = TIER_INPUT;
            cause->changed = tracer->edges.at[i].target;
        }
    }
}

void trace_find(struct trace *trace, struct trace_evidence *evidence, struct cause_site site,
                struct node_list nodes)
{
    const struct graph *graph = site.build->graph;
    *trace = (struct trace){.of_node = memory_none(graph->node_count, sizeof(uint32_t))};
    struct tracer tracer = {.trace = trace, .evidence = evidence, .site = site, .graph = graph};
    for (uint32_t i = 0; i < nodes.count; i++)
        trace_node_of(&tracer, nodes.at[i]);
    climb(&tracer);
    for (uint32_t i = 0; i < tracer.first_edges.count; i++) {
        enum node_role role = graph_role(graph, trace->nodes.at[i].node);
        uint32_t method = role == NODE_ANNOTATION || role == NODE_ATTRIBUTE
                              ? annotated_in(&tracer, trace->nodes.at[i].node)
                              : NO_TRACE_NODE;
        if (method != NO_TRACE_NODE)
            add_reflection(&tracer, i, method);
        if (trace->nodes.at[i].edit.kind == EDIT_NONE && trace->nodes.at[i].cause != NO_CAUSE)
            note_upgraded_callee(&tracer, i);
    }
    tracer_find_owners(&tracer);
    map_free(&tracer.causes);
    free(tracer.first_edges.at);
    free(tracer.edges.at);
}

void trace_free(struct trace *trace)
{
    free(trace->nodes.at);
    free(trace->causes.at);
    free(trace->order.at);
    free(trace->of_node);
}
