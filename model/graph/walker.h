/* One node's neighbours: everything that needs it and everything that it needs. Each row opens
 * onward in its own direction, and one that would close a cycle says so. */
#ifndef MODEL_GRAPH_WALKER_H
#define MODEL_GRAPH_WALKER_H

#include "model/table/table.h"

/* With NO_NODE it starts from the roots. The graph needs its targets. */
struct table *walker_new(const struct comparison *comparison, enum side side, node_id node);

#endif
