/* Traces what only one build has back to its causes.
 *
 * From each node it goes up the graph to the edits, the roots and the methods or types that both
 * builds have. At a two-part reason it follows the branch that only this build has, the primary if
 * both or neither are. Causes form a tree: a new method, or a type that is newly kept for
 * reflection, is below the nearest cause that all its users are in. What several causes need
 * belongs to the nearest that they are all in. */
#ifndef MODEL_CAUSES_TRACE_H
#define MODEL_CAUSES_TRACE_H

#include "model/causes/cause_rows.h"
#include "model/compare/input_changes.h"
#include "model/graph/edits.h"
#include "model/graph/unknowns.h"

#define NO_TRACE_NODE UINT32_MAX
#define NO_CAUSE UINT32_MAX

/* Causes take what they need in this order, and share only within a tier. */
enum tier {
    TIER_INPUT, /* code that both builds have, in an upgrade or under changed settings */
    TIER_EDIT,  /* an edit, a use of reflection, or a root that the project gives */
    TIER_MOVE,  /* a method that has only moved */
    TIER_OLD,   /* any other method that both have, or root */
    TIER_TYPE,  /* a type that both have: it has more members because other code uses them */
};

struct trace_cause {
    uint64_t key;
    uint32_t node;   /* the trace node that stands for it */
    uint32_t parent; /* or NO_CAUSE */
    uint32_t depth;  /* 1 if it has no parent */
    /* For a use of reflection: the trace nodes of that and of its method. Else NO_TRACE_NODE. */
    uint32_t annotation, method;
    uint32_t changed; /* the trace node whose assembly says which input it belongs to */
    enum tier tier;
    bool is_old; /* both builds have some of its code */
};

/* Whose a node's bytes are. */
struct ownership {
    uint32_t cause;                 /* NO_CAUSE if separate causes share it, or none is found */
    uint32_t sharers[MOST_SHARERS]; /* the causes just below that one which need it */
    uint32_t sharer_count;          /* one more than fits means "and others" */
};

/* A node on the way from some cause to something new. */
struct trace_node {
    node_id node;
    uint32_t via;    /* the trace node that leads to it from its owner, if any does */
    uint32_t reason; /* of the edge from that */
    uint32_t cause;  /* that it is itself part of, or NO_CAUSE */
    struct ownership owner;
    struct edit edit;
};

struct trace {
    VECTOR(struct trace_node) nodes;
    VECTOR(struct trace_cause) causes;
    VECTOR(uint32_t)
    order; /* the trace nodes that a cause reaches, each after a `via` of its owner's */
    struct unknowns unknowns;
    uint32_t *of_node; /* each node's trace node, or NO_TRACE_NODE */
};

/* What is known of how two builds came to differ. */
struct trace_evidence {
    struct own_code own;
    struct input_changes changes;
    struct edits *edits;
};

void trace_find(struct trace *trace, struct trace_evidence *evidence, struct cause_site site,
                struct node_list nodes);
void trace_free(struct trace *trace);

#endif
