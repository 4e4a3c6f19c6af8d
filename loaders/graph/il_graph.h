/* What the files that read a graph from IL have in common. The trimmer keeps what is referred to,
 * so its output still holds nearly all of its reasons. */
#ifndef LOADERS_GRAPH_IL_GRAPH_H
#define LOADERS_GRAPH_IL_GRAPH_H

#include "loaders/dotnet/module.h"
#include "loaders/dotnet/signature.h"
#include "model/build/graph.h"

enum __attribute__((packed)) il_kind {
    IL_ASSEMBLY,
    IL_TYPE,
    IL_CREATED, /* there are objects of the type; it is the node after the type's */
    IL_METHOD,
    IL_SLOT,          /* the virtual method is called, so its overrides are needed */
    IL_BOTH,          /* a created type and a slot */
    IL_ANNOTATION,    /* the method's use of an annotated generic parameter */
    IL_DEPENDENCY,    /* the method's DynamicDependency */
    IL_DESCRIPTOR,    /* the assembly's own list of what the trimmer must keep */
    IL_CONSTRUCTIBLE, /* reflection can call the type's constructors */
    IL_INVOKABLE,     /* and its methods */
    IL_INSTANCES,     /* what one Mono image has compiled of a generic method or type */
    IL_LIBRARY,       /* a native one */
    IL_ROOT,
};

struct il_node {
    entity_id entity; /* of the method, type or assembly that it is or is for */
    node_id holder;   /* a method's type, a type's assembly, or what the node is for */
    union {
        node_id namesake; /* another method of its type with the same name, or NO_NODE */
        node_id image;    /* of instances: their image's assembly, or NO_NODE if all share it */
    };
    uint32_t unit;
    union {
        token row;
        uint32_t digest; /* of instances: which ones they are */
    };
    enum il_kind kind;
};

/* The graph's reasons, after those that every graph has. */
enum il_reason {
    IL_NEEDS = REASON_NONE,
    IL_CALLS = REASON_SECONDARY + 1,
    IL_CALLS_VIRTUAL,
    IL_CREATES,
    IL_DELEGATES,
    IL_NAMES,
    IL_USES_STATICS,
    IL_DERIVES,
    IL_OVERRIDES,
    IL_IMPLEMENTS,
    IL_REFLECTS,
    IL_IMPORTS,
    IL_HOLDS,
    IL_REASONS,
};

/* An assembly. Its <Module> type's node stands for all of it. */
struct il_unit {
    const struct module *module;
    const struct metadata *metadata;
    node_id first_type, first_method;
    node_id *type_refs, *member_refs; /* by row: what each resolves to, or NO_NODE */
};

struct il_graph {
    struct build *build;
    struct graph *graph; /* NULL until all the nodes are known */
    VECTOR(struct il_unit) units;
    VECTOR(struct il_node) nodes;
    VECTOR(struct link) links;
    VECTOR(struct bytes) texts;      /* the labels of roots and libraries, by their nodes' `row` */
    VECTOR(struct bytes) parameters; /* the names of annotated ones, which are the last reasons */
    struct map types;                /* by name, and by assembly and name */
    struct map methods;              /* by type and name: the first of those namesakes */
    struct map derived;              /* by kind and the node or text that each is for */
    struct map annotations;  /* by method and generic parameter's number: its GenericParam row */
    struct map kept_members; /* likewise: the DynamicallyAccessedMemberTypes */
    node_id *last_sources;   /* by node of a type or method, to leave out repeats */
    uint32_t declared;       /* the number of those nodes */
};

/* il_index.c */
void il_index(struct il_graph *il);
void il_link(struct il_graph *il, node_id source, node_id target, uint32_t reason);
node_id il_add_node(struct il_graph *il, enum il_kind kind, node_id holder);
/* The one node of that kind for `holder`. `is_new`, if given, says whether this made it. */
node_id il_derived(struct il_graph *il, enum il_kind kind, node_id holder, bool *is_new);
/* A node that is reached when both are. */
node_id il_add_both(struct il_graph *il, node_id primary, node_id secondary);
node_id il_named(struct il_graph *il, enum il_kind kind, struct bytes text);

#define NO_LINK UINT32_MAX

/* The links from each node, as lists. */
struct il_forward {
    uint32_t *first_links;       /* by node */
    VECTOR(uint32_t) next_links; /* by link */
};

struct il_forward il_forward_new(const struct il_graph *il);
/* Takes in the links that have been added since, which must be between nodes that it knows. */
void il_forward_update(struct il_forward *forward, const struct il_graph *il);
void il_forward_free(struct il_forward *forward);

/* Each gives NO_NODE for what is in an assembly that is not there. */
node_id il_type(const struct il_unit *unit, token type);
node_id il_method(const struct il_unit *unit, token method);
node_id il_base(const struct il_graph *il, node_id type);
/* For a name as reflection writes it: Ns.Outer+Inner`1[...], Assembly. */
node_id il_type_by_name(const struct il_graph *il, const struct il_unit *unit, struct bytes name);

struct il_methods {
    node_id first, end;
};

struct il_methods il_methods_of(const struct il_graph *il, node_id type);

static inline const struct il_unit *il_unit_of(const struct il_graph *il, node_id node)
{
    return &il->units.at[il->nodes.at[node].unit];
}

static inline struct bytes il_method_name(const struct il_graph *il, node_id method)
{
    return metadata_string(il_unit_of(il, method)->metadata, il->nodes.at[method].row, METHOD_NAME);
}

enum {
    METHOD_IS_STATIC = 0x10,
    METHOD_IS_FINAL = 0x20,
    METHOD_IS_VIRTUAL = 0x40,
    METHOD_IS_NEW = 0x100
};

static inline uint32_t il_method_flags(const struct il_graph *il, node_id method)
{
    return metadata_cell(il_unit_of(il, method)->metadata, il->nodes.at[method].row, METHOD_FLAGS);
}

static inline node_id il_first_named(const struct il_graph *il, node_id type, struct bytes name)
{
    return (node_id)map_get(&il->methods, hash_join(hash_bytes(name), type));
}

static inline struct cursor il_signature(const struct il_graph *il, node_id method)
{
    return metadata_blob(il_unit_of(il, method)->metadata, il->nodes.at[method].row,
                         METHOD_SIGNATURE);
}

/* il_attributes.c; it goes before the bodies, which need the annotations that it finds. */
void il_read_attributes(struct il_graph *il, const struct il_unit *unit);
/* The node for what reflection can reach in a type: its constructors, or all its methods. */
node_id il_reflected(struct il_graph *il, node_id type, bool has_methods);

/* il_descriptors.c */
void il_read_descriptors(struct il_graph *il, const struct il_unit *unit);

/* il_bodies.c */
void il_read_members(struct il_graph *il, const struct il_unit *unit);

/* What an import and a file have in common: System.Native for libSystem.Native.so. */
struct bytes il_library_stem(struct bytes name);

/* il_overrides.c */
void il_read_overrides(struct il_graph *il, const struct il_unit *unit);

/* il_instances.c; the items must have nodes. `of_entity` has that of each image's assembly. */
void il_add_instances(struct il_graph *il, const node_id *of_entity);

/* il_holders.c: hangs what no root reaches from what holds it; or everything, if nothing is
 * trimmed. */
void il_add_holders(struct il_graph *il, bool is_trimmed);

/* il_producer.c: makes `graph` from the nodes and links. `items` is by entity. */
void il_finish(struct il_graph *il, const item_id *items, bool is_trimmed);

#endif
