/* A compiler's or trimmer's dependency graph. An edge from A to B means that A needs B.
 * A finished graph does not change, so any thread may read it. */
#ifndef MODEL_BUILD_GRAPH_H
#define MODEL_BUILD_GRAPH_H

#include "model/base/error.h"
#include "model/build/name.h"

enum graph_phase { GRAPH_SCAN, GRAPH_CODEGEN, GRAPH_TRIMMER };

enum __attribute__((packed)) node_shape {
    SHAPE_PLAIN,    /* kept if any source is */
    SHAPE_ROOT,     /* kept for its own sake */
    SHAPE_COMBINED, /* kept if both its sources are: the primary, then the secondary */
};

enum node_role {
    NODE_METHOD,
    NODE_TYPE,
    NODE_PROXY, /* bookkeeping through which a method or type does its work, named as that and a
                   {note} */
    NODE_BOOKKEEPING,
};

/* What a node is there for, where that says more than its role. */
enum node_purpose {
    PURPOSE_NONE,
    PURPOSE_PLUMBING,   /* what the C# compiler calls to run an async method */
    PURPOSE_ANNOTATION, /* a method's use of DynamicallyAccessedMembers, or of reflection itself */
    PURPOSE_ATTRIBUTE,  /* a DynamicDependency */
    PURPOSE_REFLECTED,  /* a type or member that reflection can see */
    PURPOSE_ROOT_ASSEMBLY,
    PURPOSE_ROOT_FILE, /* rd.xml, or a descriptor */
};

/* How to read one producer's labels. `context` is the graph's. */
struct dialect {
    enum node_role (*role)(struct bytes label);
    struct identity (*identity)(struct bytes label);
    void (*write_name)(const void *context, const struct build *build, struct bytes label,
                       enum name_form form, struct text *text);
    enum node_purpose (*purpose)(struct bytes label); /* optional */
    /* Of the method or type that the label is, or is for. It may write nothing. */
    void (*write_assembly)(const void *context, const struct build *build, struct bytes label,
                           struct text *text);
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
    enum graph_phase phase;
    bool full; /* it has every edge, not only the first that reached each node */
    const struct dialect *dialect;
    const void *context;

    uint32_t node_count;
    uint32_t appended;   /* the last of them, which are in no file: see graph_append */
    const char **labels; /* each follows its 32-bit size; NULL for a combined node */
    uint64_t *hashes;    /* of the labels */
    enum node_shape *shapes;
    VECTOR(struct bytes) reasons;
    struct adjacency sources;
    struct adjacency targets; /* may be empty: see graph_with_targets */
    struct map
        private_labels;     /* the hashes of those that several assemblies each have a node for */
    uint32_t *parent_edges; /* see parent_edges.h; NULL if each node has one source */
    struct arena arena;
};

/* A graph of plain nodes with no labels. */
struct graph *graph_new(uint32_t node_count);

/* Room in `arena` for a label of up to `size` bytes; graph_seal_label gives its real size. */
char *graph_label_room(struct arena *arena, size_t size);
void graph_seal_label(char *label, size_t size);

/* Adds all the edges, from `count` lists, and finds the combined nodes. A node with no source
 * becomes a root, but in a trimmer's graph, whose roots must be set first. */
bool graph_link(struct graph *graph, const struct links *lists, size_t count, struct error *error);

/* Adds nodes to a linked graph. Each link ends at one of them, and one that none ends at is a root.
 * Unless the graph is full, at most one may end at each. */
void graph_append(struct graph *graph, const struct bytes *labels, uint32_t count,
                  struct links links);

/* Gives a full graph its targets and parent edges, once it has all its nodes. */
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
enum node_role graph_role(const struct graph *graph, node_id node);

enum node_purpose graph_purpose(const struct graph *graph, node_id node);

/* Whether a person wrote it. A root counts, as there is nothing beyond it. */
bool graph_is_written(const struct graph *graph, node_id node);

/* These need the build that the graph is bound to. */
void node_write_name(const struct build *build, node_id node, enum name_form form,
                     struct text *text);
/* What a person would call the method or type: see name_to_source. */
void node_write_source_name(const struct build *build, node_id node, enum name_form form,
                            struct text *text);
/* The same for what is called or used: a constructor is its type, and bookkeeping what it is for.
 */
void node_write_used_name(const struct build *build, node_id node, enum name_form form,
                          struct text *text);
void node_write_assembly(const struct build *build, node_id node, struct text *text);

#endif
