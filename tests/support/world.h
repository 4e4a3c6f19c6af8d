/* Random graphs with cycles and two-part reasons, and a plain, slow model of what they keep. */
#ifndef TESTS_SUPPORT_WORLD_H
#define TESTS_SUPPORT_WORLD_H

#include "model/build/graph.h"
#include "model/compare/comparison.h"

#define REAL 40U

enum { COMBINED = 12, NODES = REAL + COMBINED, MOST_LINKS = 200, OWN_EVERY = 7 };

/* Node 0 is the root, and every seventh real node is the program's own. */
struct world {
    struct link links[MOST_LINKS];
    uint32_t link_count;
    node_id both[COMBINED][2];
    bool is_new[NODES];
};

/* Each node's size is a bit of its own, so a sum of sizes is a set of nodes. */
static inline int64_t size_of(node_id node)
{
    return (int64_t)1 << node;
}

struct world random_world(uint64_t seed, bool full);
struct build *world_build(struct world *world, enum side side);

/* Sets of nodes, and of links by their indices. */
struct world_removal {
    uint64_t nodes;
    uint64_t pinned; /* these are roots, unless they are removed */
    bool links[MOST_LINKS];
};

/* The real nodes that some root still reaches. */
int64_t reachable_bytes(const struct world *world, const struct world_removal *removal);

#endif
