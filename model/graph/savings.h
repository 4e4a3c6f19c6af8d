/* What leaves a binary when some nodes leave its graph, with two-part reasons as AND.
 *
 * Only a full scan graph predicts this. A first-mark graph does not know who else needs a node, so
 * there the figure is a ceiling. */
#ifndef MODEL_GRAPH_SAVINGS_H
#define MODEL_GRAPH_SAVINGS_H

#include "model/graph/node_rows.h"

struct savings;

/* Fails, with the reason, for a build whose graph gives no figure. */
bool savings_possible(const struct build *build, struct error *error);

/* NULL if they are not possible. The graph needs its targets. */
struct savings *savings_new(const struct build *build, struct error *error);
void savings_free(void *savings);

/* Takes out `nodes`, in place of whatever was taken out before. It costs in proportion to what
 * hangs from them. Returns the bytes of the items that go, or NO_VALUE if cancelled. */
int64_t savings_remove(struct savings *savings, struct node_list nodes, struct progress *progress);

/* These speak of the latest removal. */
bool savings_takes(const struct savings *savings, item_id item);
int64_t savings_file_estimate(const struct savings *savings);

/* An estimate of the executable's bytes that come and go with an item: its own, unless they take
 * no room in the file, and a share of the tables that grow with the program. */
double savings_item_estimate(const struct savings *savings, item_id id);

#endif
