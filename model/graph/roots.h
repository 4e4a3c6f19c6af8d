/* The roots that a project gives the compiler. It has one node for all rooted assemblies, and one
 * for all rd.xml files. */
#ifndef MODEL_GRAPH_ROOTS_H
#define MODEL_GRAPH_ROOTS_H

#include "model/build/graph.h"
#include "model/build/inputs.h"

static inline bool root_is_given(const struct graph *graph, node_id node)
{
    return graph->shapes[node] == SHAPE_ROOT && graph_purpose(graph, node) >= PURPOSE_ROOT_ASSEMBLY;
}

/* The project's item that gives it, such as RdXmlFile. */
const char *root_property(const struct graph *graph, node_id root);

/* Lists the build's inputs that the root is for, but for those in `others`, which may be NULL. */
void root_write_inputs(const struct build *build, node_id root, const struct inputs *others,
                       struct text *names);

/* What to call it if no input names it. */
const char *root_description(const struct graph *graph, node_id root);

#endif
