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

/* Of the newer build, in the comparison's sizes; NULL if they are not possible. The graph needs its
 * targets, and the comparison must outlive them. */
struct savings *savings_new(const struct comparison *comparison, struct error *error);
void savings_free(void *savings);

/* Takes out `nodes`, in place of whatever was taken out before. It costs in proportion to what
 * hangs from them. Returns the bytes of the items that go, or NO_VALUE if cancelled. */
int64_t savings_remove(struct savings *savings, struct node_list nodes, struct progress *progress);

/* The same for what the user pointed at. A cause stays, and loses only its edges to what the
 * baseline lacks. NO_VALUE also if it has no node. */
int64_t savings_remove_selection(struct savings *savings, const struct selection *selection,
                                 struct progress *progress);

/* These speak of the latest removal. */
bool savings_takes(const struct savings *savings, item_id item); /* if it has any bytes */
int64_t savings_file_estimate(const struct savings *savings);

/* The item's part of that estimate. */
double savings_item_estimate(const struct savings *savings, item_id id);

#endif
