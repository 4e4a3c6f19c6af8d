/* Which code is the program's own: the entry assembly, the projects that it references, and
 * any that the user adds. */
#ifndef MODEL_GRAPH_OWN_CODE_H
#define MODEL_GRAPH_OWN_CODE_H

#include "model/base/pattern.h"
#include "model/build/graph.h"

struct own_code {
    struct pattern *pattern; /* on assembly names; may be NULL */
    struct text scratch;
};

/* `expression` may be NULL. */
bool own_code_init(struct own_code *own, const char *expression, struct error *error);
void own_code_free(struct own_code *own);

bool own_code_has(struct own_code *own, const struct build *build, node_id node);
bool own_code_has_assembly(struct own_code *own, const struct build *build, struct bytes assembly);

/* Whether it is the entry point, or a lambda or state machine of that. */
bool own_code_is_main(const struct build *build, node_id node);

/* A method as it was written: its overloads, instantiations and lambdas are all its nodes. */
struct own_method {
    uint64_t key;
    struct node_list nodes;
};

struct own_methods {
    const struct own_method *at;
    uint32_t count;
};

/* Of the items that are `wanted`, or of all if that is NULL. They live in `arena`. */
struct own_methods own_code_methods(struct own_code *own, const struct build *build,
                                    const bool *wanted, struct arena *arena);

#endif
