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

#endif
