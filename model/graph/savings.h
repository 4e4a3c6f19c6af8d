/* What leaves a binary when some nodes leave its graph, with two-part reasons as AND.
 *
 * Only a full scan graph predicts this. A first-mark graph does not know who else needs a node, so
 * there the figure is a ceiling. */
#ifndef MODEL_GRAPH_SAVINGS_H
#define MODEL_GRAPH_SAVINGS_H

#include "model/compare/removal.h"
#include "model/graph/dominators.h"
#include "model/graph/node_rows.h"

struct savings;

#define FIRST_MARK_NOTE                                                                            \
    "At most: a first-mark graph does not record who else needs a node; " FULL_GRAPH_ADVICE "."

/* The graph that predicts the build's savings, which is not its own if that is a trimmer's log. */
static inline const struct graph *savings_graph(const struct build *build)
{
    return build->from_il ? build->from_il->graph : build->graph;
}

/* The node of that graph for one of the build's own graph, or NO_NODE. */
node_id savings_node(const struct build *build, node_id node);

/* Fails, with the reason, for a build whose graph gives no figure. */
bool savings_possible(const struct build *build, struct error *error);

/* Of the newer build, in the comparison's sizes; NULL if they are not possible. The graph needs its
 * targets, and the comparison must outlive them. */
struct savings *savings_new(const struct comparison *comparison, struct error *error);
void savings_free(void *savings);

/* Takes the removal out, in place of whatever was taken out before. It costs in proportion to what
 * hangs from that. Returns the bytes of the items that go, or NO_VALUE if cancelled or if it has no
 * node. */
int64_t savings_remove(struct savings *savings, const struct removal *removal,
                       struct progress *progress);

/* A resource has the node of its assembly's metadata, which does not go with it. */
static inline bool savings_goes_alone(const struct build *build, item_id item)
{
    return build_item(build, item)->role == ROLE_RESOURCE;
}

struct saving {
    int64_t bytes;    /* in the comparison's sizes */
    int64_t estimate; /* for the executable */
};

/* Puts a node of the build's own graph in a group, with the nodes that go when it does. */
void savings_add_to_group(struct groups *groups, group_id group, const struct build *build,
                          node_id node);

/* What taking out each group alone would save. The caller frees it. */
struct saving *savings_of_groups(const struct savings *savings, const struct groups *groups,
                                 const struct dominators *dominators);

/* These speak of the latest removal. */
bool savings_takes_node(const struct savings *savings, node_id node);
bool savings_takes(const struct savings *savings, item_id item); /* if it has any bytes */
int64_t savings_file_estimate(const struct savings *savings);

/* The item's part of that estimate. */
double savings_item_estimate(const struct savings *savings, item_id id);

#endif
