/* What the files that make a trace have in common. */
#ifndef MODEL_CAUSES_TRACER_H
#define MODEL_CAUSES_TRACER_H

#include "model/causes/trace.h"
#include "model/compare/node_match.h"

/* One of the edges that were followed, in a list of those from one trace node. */
struct trace_edge {
    uint32_t target, reason, next;
};

struct tracer {
    struct trace *trace;
    struct trace_evidence *evidence;
    struct cause_site site;
    const struct graph *graph;
    struct map causes;            /* by their keys */
    VECTOR(uint32_t) first_edges; /* by trace node */
    VECTOR(struct trace_edge) edges;
};

static inline bool tracer_is_new(const struct tracer *tracer, node_id node)
{
    return node_is_unshared(tracer->evidence->edits->comparison, tracer->site.side, node);
}

/* Only where causes can share does it matter who brings each of two new sources. */
static inline bool tracer_needs_both(const struct tracer *tracer, node_id node)
{
    const struct edge *both = graph_sources(tracer->graph, node).at;
    return tracer->graph->has_every_edge && graph_is_combined(tracer->graph, node) &&
           tracer_is_new(tracer, both[0].node) && tracer_is_new(tracer, both[1].node);
}

/* owners.c: goes down from the causes, and finds their parents and each trace node's owner. */
void tracer_find_owners(const struct tracer *tracer);

#endif
