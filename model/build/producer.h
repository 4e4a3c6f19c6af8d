/* What the nodes and edges of a dependency graph mean. A producer, in loaders/, knows how one tool
 * spells them, and nothing else does. */
#ifndef MODEL_BUILD_PRODUCER_H
#define MODEL_BUILD_PRODUCER_H

#include "model/build/name.h"

enum __attribute__((packed)) node_role {
    NODE_METHOD,
    NODE_TYPE,
    NODE_PROXY,        /* the dictionary through which one instantiation runs shared generic code */
    NODE_VIRTUAL_CALL, /* some code calls this virtual method, so its overrides are needed */
    NODE_ANNOTATION,   /* a method's use of DynamicallyAccessedMembers, or of reflection itself */
    NODE_ATTRIBUTE,    /* a method's DynamicDependency */
    NODE_REFLECTED_TYPE, /* these three are what reflection can see */
    NODE_REFLECTED_METHOD,
    NODE_REFLECTED_FIELD,
    NODE_NATIVE, /* a C or C++ symbol */
    NODE_BOOKKEEPING,
    NODE_UNKNOWN, /* the producer does not know its label, so it may be any of the above */
    NODE_ROOT,    /* one that any program has */
    /* The roots that a project gives: */
    NODE_ROOT_ASSEMBLY,
    NODE_ROOT_DIRECTIVES,
    NODE_ROOT_DESCRIPTOR,
};

enum node_flag {
    NODE_IS_PLUMBING =
        1 << 0, /* the C# compiler calls it to run an async method, or for one to reach its base */
    NODE_IS_CONSTRUCTOR = 1 << 1,
    NODE_IS_INVOKABLE = 1 << 2, /* reflection can call this method, and not only see its name */
    NODE_IS_MODULE = 1 << 3,    /* the type that stands for a whole assembly */
    /* A use of a generic virtual method. It has an edge to the override in each type that is
     * created, and the graph does not record that type as the other half of the reason. */
    NODE_HAS_HIDDEN_HALF = 1 << 4,
    /* It stands between a method and its direct callers. The method may need a second reason. */
    NODE_IS_DIRECT_CALL = 1 << 5,
};

struct node_meaning {
    enum node_role role;
    uint8_t flags;
};

/* What a node does to the one that it needs, from the least telling to the most. */
enum __attribute__((packed)) verb {
    VERB_UNKNOWN,      /* the producer does not know the edge's reason */
    VERB_INSTANTIATES, /* it is one instantiation of that shared generic method */
    VERB_NEEDS,
    VERB_HOLDS, /* it is its type or assembly, and nothing is seen to use it */
    VERB_NAMES,
    VERB_DERIVES,
    VERB_HAS,
    VERB_OVERRIDES,
    VERB_IMPLEMENTS,
    VERB_INITIALISES,
    VERB_CALLS,
    VERB_DELEGATES,
    VERB_CREATES,
    VERB_REFLECTS,
    VERB_REGISTERS,
};

/* What a person wrote that a node stands for. It is the same in every build, and for a method's
 * overloads, instantiations, lambdas and state machines. */
struct written_keys {
    uint64_t self; /* the method or type, in its assembly */
    uint64_t used; /* the same, but a constructor has its type's, and generic arity counts */
    uint64_t type; /* the type that it is or is in, in whatever assembly */
};

enum { MOST_ARGUMENT_KEYS = 8 };

enum graph_ability {
    GRAPH_HAS_INLINED = 1 << 0, /* it has the methods that were later inlined */
    /* Each edge is enough to keep its target. Where that is not so, a virtual method has an edge
     * to each of its overrides, roots are marked as such, and a node may have no recorded source.
     */
    GRAPH_EDGES_SUFFICE = 1 << 1,
    GRAPH_HAS_METADATA = 1 << 2, /* an assembly has a node, which has all of it that no type has */
    GRAPH_IS_UNTRIMMED = 1 << 3, /* a package ships whole, whatever uses it */
};

struct graph;

/* Any thread may call these. */
struct producer {
    const char *name;
    unsigned abilities;
    const char *no_savings; /* why the graph predicts none, after its name; NULL if it does */
    const char *note_on_causes, *note_on_chains, *note_on_savings; /* optional */

    struct node_meaning (*meaning)(const struct graph *graph, node_id node);
    /* The same for two nodes that differ only in numbers that a compiler made up. */
    uint64_t (*unnumbered_key)(const struct graph *graph, node_id node);
    struct written_keys (*written_keys)(const struct build *build, node_id node);
    /* Fills in the `type` keys of its first generic arguments, and returns their count. */
    uint32_t (*argument_keys)(const struct build *build, node_id node,
                              uint64_t keys[MOST_ARGUMENT_KEYS]);

    /* Writes the C# name of the method, type or field that the node is or is for. Returns what the
     * node is for it, such as "virtual call", or NULL. */
    const char *(*write_name)(const struct build *build, node_id node, enum name_form form,
                              struct text *text);
    /* It may write nothing. */
    void (*write_assembly)(const struct build *build, node_id node, struct text *text);
};

#endif
