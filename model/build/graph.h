/* A compiler's or trimmer's dependency graph. An edge from A to B means that A needs B.
 * A finished graph does not change, so any thread may read it. */
#ifndef MODEL_BUILD_GRAPH_H
#define MODEL_BUILD_GRAPH_H

#include "model/base/error.h"
#include "model/build/producer.h"

enum __attribute__((packed)) node_shape {
    SHAPE_PLAIN,    /* kept if any source is */
    SHAPE_ROOT,     /* kept for its own sake */
    SHAPE_COMBINED, /* kept if both its sources are: the primary, then the secondary */
};

/* One end of an edge, seen from the other. */
struct edge {
    node_id node;
    uint32_t reason;
};

struct edges {
    const struct edge *at;
    uint32_t count;
};

/* Each node's edges are edges[starts[node]] up to edges[starts[node + 1]]. */
struct adjacency {
    uint32_t *starts;
    struct edge *edges;
};

struct node_list {
    node_id *at;
    uint32_t count;
};

struct link {
    node_id source, target;
    uint32_t reason;
};

struct links {
    struct link *at;
    uint32_t count;
};

/* The first reasons of every graph. */
enum { REASON_NONE, REASON_PRIMARY, REASON_SECONDARY };

#define NO_EDGE UINT32_MAX

#define FULL_GRAPH_ADVICE                                                                          \
    "for a full graph, add <IlcArg Include=\"--scanfulllog\" /> to an ItemGroup of the project"

struct graph {
    const char *name;
    const struct producer *producer;
    const void *context; /* the producer's */
    bool has_every_edge; /* if not, it is a first-mark graph: it has the first edge to reach each
                            node */

    uint32_t node_count;
    uint32_t appended;   /* the last of them, which are in no file: see graph_append */
    const char **labels; /* each follows its 32-bit size; NULL for a combined node */
    uint64_t *hashes;    /* of the labels */
    enum node_shape *shapes;
    _Atomic uint16_t *meanings;   /* a cache for graph_meaning; 0 where nobody has asked yet */
    VECTOR(struct bytes) reasons; /* as the tool wrote them */
    const enum verb *verbs;       /* by reason */
    struct adjacency sources;
    struct adjacency targets; /* may be empty: see graph_with_targets */
    struct map
        private_labels;     /* the hashes of those that several assemblies each have a node for */
    uint32_t *parent_edges; /* see parent_edges.h; NULL if each node has one source */
    struct arena arena;
};

/* A graph of plain nodes with no labels. */
struct graph *graph_new(const struct producer *producer, uint32_t node_count);

/* Room in `arena` for a label of up to `size` bytes; graph_seal_label gives its real size. */
char *graph_label_room(struct arena *arena, size_t size);
void graph_seal_label(char *label, size_t size);

/* Adds all the edges, from `count` lists, and finds the combined nodes. A node with no source
 * becomes a root if the producer's edges suffice; otherwise the roots must be set first. */
bool graph_link(struct graph *graph, const struct links *lists, size_t count, struct error *error);

/* Adds nodes to a linked graph. Each link ends at one of them, and one that none ends at is a root.
 * Unless the graph is full, at most one may end at each. */
void graph_append(struct graph *graph, const struct bytes *labels, uint32_t count,
                  struct links links);

/* Call it once the graph has all its nodes, and before any meaning is asked for. It gives a full
 * graph its targets and parent edges. */
void graph_finish(struct graph *graph);

/* The graph if it has its targets, or else a copy with them, in `arena`, that shares all else. */
const struct graph *graph_with_targets(const struct graph *graph, struct arena *arena);

void graph_free(void *graph);

static inline struct edges adjacency_edges(const struct adjacency *adjacency, node_id node)
{
    uint32_t start = adjacency->starts[node];
    return (struct edges){adjacency->edges + start, adjacency->starts[node + 1] - start};
}

static inline struct edges graph_sources(const struct graph *graph, node_id node)
{
    return adjacency_edges(&graph->sources, node);
}

static inline struct edges graph_targets(const struct graph *graph, node_id node)
{
    return adjacency_edges(&graph->targets, node);
}

static inline struct bytes graph_stored_label(const char *label)
{
    uint32_t size = 0;
    if (label)
        memcpy(&size, label - sizeof size, sizeof size);
    return (struct bytes){label, size};
}

static inline struct bytes graph_label(const struct graph *graph, node_id node)
{
    return graph_stored_label(graph->labels[node]);
}

static inline bool graph_is_combined(const struct graph *graph, node_id node)
{
    return graph->shapes[node] == SHAPE_COMBINED;
}

/* Of two nodes with one label, the one that a root keeps is meant, then one that anything needs,
 * and then the first. `other` is the earlier, or NO_NODE. */
bool graph_is_likelier(const struct graph *graph, node_id node, node_id other);
node_id graph_find(const struct graph *graph, struct bytes label);

struct node_meaning graph_meaning(const struct graph *graph, node_id node);

static inline enum node_role graph_role(const struct graph *graph, node_id node)
{
    return graph_meaning(graph, node).role;
}

static inline bool graph_node_is(const struct graph *graph, node_id node, enum node_flag flag)
{
    return graph_meaning(graph, node).flags & flag;
}

/* Whether it is a method or a type. A root counts, as there is nothing beyond it. */
static inline bool graph_is_written(const struct graph *graph, node_id node)
{
    enum node_role role = graph_role(graph, node);
    return role <= NODE_TYPE || role >= NODE_ROOT;
}

static inline bool graph_can(const struct graph *graph, enum graph_ability ability)
{
    return graph->producer->abilities & ability;
}

/* These two are for display. What they write means nothing to the model. */
void graph_write_label(const struct graph *graph, node_id node, struct text *text);
void graph_write_reason(const struct graph *graph, uint32_t reason, struct text *text);

/* Tells a row for an edge from its siblings, in any build. */
uint64_t graph_edge_key(const struct graph *graph, struct edge edge);

#endif
