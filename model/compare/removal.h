/* A change to the newer build, as what it takes out of the graph. A zeroed one takes nothing. */
#ifndef MODEL_COMPARE_REMOVAL_H
#define MODEL_COMPARE_REMOVAL_H

#include "model/compare/selection.h"

struct cut_edge {
    node_id source, target;
};

struct removal {
    struct selection what; /* its items and nodes go, unless an edge that is cut ends at them */
    VECTOR(struct cut_edge) cuts;
    VECTOR(node_id)
    frontier; /* these lose their edges to what the baseline lacks, or go if it lacks them */
    VECTOR(node_id) pinned;  /* these stay, whatever goes */
    VECTOR(item_id) dropped; /* of a bundle: these go, and take nothing in the graph with them */
    unsigned effects;        /* of advice, on the items that stay: see enum effect */
};

/* Adds all that `other` takes out, and its name. */
void removal_merge(struct removal *removal, const struct removal *other);
void removal_free(struct removal *removal);

#endif
