/* The edges that enter a region, such as an assembly, from outside. */
#ifndef MODEL_GRAPH_ENTRIES_H
#define MODEL_GRAPH_ENTRIES_H

#include "model/graph/node_rows.h"

/* One row for each outside method or type that needs something inside. Its size is that of the
 * region's items that were first reached through it. */
struct table *entries_new(const struct comparison *comparison, enum side side,
                          const struct selection *region, struct node_list nodes);

/* Writes the largest entry. */
void entries_summarise(struct table *entries, const char *arrow, struct text *text);

#endif
