/* Traces what only one build has back to its causes.
 *
 * From each node it goes up the graph and stops at the first method of the program's own code, or
 * the first method or type that both builds have: that is a cause. At a two-part reason it follows
 * the branch that only this build has, the primary if both or neither are. A new method of the
 * program's own is no cause if it is there only for reflection, or because of a root. */
#ifndef MODEL_CAUSES_TRACE_H
#define MODEL_CAUSES_TRACE_H

#include "model/compare/comparison.h"
#include "model/graph/own_code.h"
#include "model/graph/unknowns.h"

enum { TRACE_MOST_NAMED = 3 };

#define NO_TRACE_NODE UINT32_MAX

/* A node on the way from some cause to something new. */
struct trace_node {
    node_id node;
    uint32_t reason;                   /* of the edge from `via` */
    uint32_t via;                      /* the trace node that first leads to it; none for a cause */
    uint32_t causes[TRACE_MOST_NAMED]; /* the first trace node of each cause that needs it */
    uint8_t cause_count;               /* one more than fits means "and others"; 0, none found */
    bool is_cause, is_own, is_written;
    bool is_side_effect; /* a cause that is a type: it has more members because other code uses them
                          */
    uint32_t latest;     /* the last cause that has reached it */
    uint64_t name; /* for a cause: nodes with one name, as a method and its lambdas, are one */
};

struct trace {
    VECTOR(struct trace_node) nodes;
    VECTOR(uint32_t) order; /* the trace nodes that have a cause, each after its `via` */
    struct unknowns unknowns;
    uint32_t *of_node; /* each node's trace node, or NO_TRACE_NODE */
};

void trace_find(struct trace *trace, const struct comparison *comparison, enum side side,
                struct own_code *own, const node_id *nodes, uint32_t count);
void trace_free(struct trace *trace);

#endif
