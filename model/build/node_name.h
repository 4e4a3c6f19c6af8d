/* What to call the nodes of a build's graph. */
#ifndef MODEL_BUILD_NODE_NAME_H
#define MODEL_BUILD_NODE_NAME_H

#include "model/build/graph.h"

enum node_naming {
    AS_NODE,    /* List<int>.Add(int) {virtual call} */
    AS_MEMBER,  /* List<int>.Add(int) */
    AS_WRITTEN, /* List<>.Add, and a lambda is the method that it is in; bookkeeping is AS_NODE */
    AS_USED, /* the same for what is called: a constructor is its type, and bookkeeping what it is
                for */
    AS_TYPE, /* List<>, for the type or for any of its members */
};

void node_write_name(const struct build *build, node_id node, enum node_naming naming,
                     enum name_form form, struct text *text);

/* The same, in short form, as a string that lives in `arena`. */
const char *node_short_name(const struct build *build, node_id node, enum node_naming naming,
                            struct arena *arena);

/* It may write nothing. */
void node_write_assembly(const struct build *build, node_id node, struct text *text);

static inline struct written_keys node_keys(const struct build *build, node_id node)
{
    return build->graph->producer->written_keys(build, node);
}

static inline uint32_t node_argument_keys(const struct build *build, node_id node,
                                          uint64_t keys[MOST_ARGUMENT_KEYS])
{
    return build->graph->producer->argument_keys(build, node, keys);
}

#endif
