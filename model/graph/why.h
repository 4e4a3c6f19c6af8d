/* What keeps something in the binary. */
#ifndef MODEL_GRAPH_WHY_H
#define MODEL_GRAPH_WHY_H

#include "model/base/error.h"
#include "model/table/table.h"

/* The chain from the subject back to a root, as the rows of a headless table. Where a node needs
 * two others, the chain goes on through one and the other is the row's child, with its own chain
 * below it.
 *
 * For an assembly, namespace or group: the edges that enter it from outside.
 *
 * What only the baseline has is explained from the baseline's graph. `without`, if given, is taken
 * out of the graph first. */
struct table *why_new(const struct comparison *comparison, const struct selection *subject,
                      const struct selection *without, struct error *error);

/* Why a chain stops at that row, such as "(root)"; NULL if it goes on. */
const char *why_ending(const struct table *table, row_id id);

/* The one node that a chain for the subject would start from, or NO_NODE with a message. */
node_id why_start(const struct comparison *comparison, const struct selection *subject,
                  struct error *error);

/* The build whose graph explains the subject. */
enum side why_side(const struct comparison *comparison, const struct selection *subject);

#endif
