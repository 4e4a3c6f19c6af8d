/* Sorts the edges that leave the program's own methods into calls, and the calls into libraries. */
#ifndef MODEL_GRAPH_KEEPER_CALLS_H
#define MODEL_GRAPH_KEEPER_CALLS_H

#include "model/graph/keepers.h"

#define ALL_OWN_CODE ((group_id)0)

/* Keepers that are being found. */
struct method_node {
    group_id method;
    node_id node;
};

struct keeper_search {
    VECTOR(struct method_node) members;
    struct text name;
    struct keepers *keepers;
    const struct graph *graph;
    struct own_code own;
    struct map known; /* from the key of a call, a library or some reflection to its group */
    struct cause_site site;
};

group_id keepers_add(struct keepers *keepers, group_id outer, struct keeper keeper);

/* The keeper with that key, which is added if it is new. */
group_id keepers_find(struct keeper_search *search, uint64_t key, group_id outer,
                      struct keeper keeper);

void keepers_add_edge(struct keepers *keepers, group_id group, node_id source, node_id target);
bool keepers_have_edge(const struct keepers *keepers, node_id source, node_id target);

/* The callers must be pinned. */
void keeper_calls_add(struct keeper_search *search, struct node_list callers);

#endif
