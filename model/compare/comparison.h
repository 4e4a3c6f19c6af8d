/* Two builds with their items paired up. One build is a comparison with no baseline.
 * A comparison does not change, holds its builds, and is itself held by counted references. */
#ifndef MODEL_COMPARE_COMPARISON_H
#define MODEL_COMPARE_COMPARISON_H

#include "model/build/measure.h"

#include <assert.h>

enum __attribute__((packed)) side { BEFORE, AFTER, SIDES };

#define EACH_SIDE(name) for (enum side name = BEFORE; (name) != SIDES; (name)++)

static inline enum side other_side(enum side side)
{
    return side == BEFORE ? AFTER : BEFORE;
}

/* One thing in either build or both. */
struct pair {
    item_id items[SIDES];
};

enum change { CHANGE_NONE, CHANGE_ADDED, CHANGE_REMOVED, CHANGE_RESIZED };

struct comparison {
    atomic_int references;
    const struct build *builds[SIDES]; /* the baseline may be NULL */
    enum accounting accounting;
    int64_t totals[SIDES];
    VECTOR(struct pair) pairs; /* of the items that are counted */
    /* By item; NULL where they are the input's own. Where only one build splits an item into parts,
     * they are in no pair and the whole has all the bytes again. */
    int64_t *sizes[SIDES];
    /* From the path of a renumbered entity to its serial in the other build. */
    struct map renumbered[SIDES];
    /* For each node of a build's graph, whether only that build has it. NULL with no baseline. */
    bool *unshared[SIDES];
};

/* The finest that both builds have for that measure. The baseline may be NULL. */
enum accounting accounting_for(const struct build *const builds[SIDES], enum measure measure);

/* What a header calls its bytes. */
const char *comparison_measure_name(const struct comparison *comparison);

/* Each of these gives the caller a reference. */
const struct comparison *comparison_new(const struct build *before, const struct build *after,
                                        enum accounting accounting);
const struct comparison *comparison_alone(const struct comparison *comparison, enum side side);
/* One build's items that have any of `sizes`, at those. It takes the array. */
const struct comparison *comparison_of_sizes(const struct comparison *alone, int64_t *sizes);
const struct comparison *comparison_swapped(const struct comparison *old);
const struct comparison *comparison_retain(const struct comparison *comparison);

/* It takes NULL, as comparison_retain does. */
void comparison_release(const struct comparison *shared);

static inline int64_t comparison_item_size(const struct comparison *comparison, enum side side,
                                           item_id item)
{
    if (item == NO_ITEM)
        return 0;
    if (comparison->sizes[side])
        return comparison->sizes[side][item];
    const struct item *own = build_item(comparison->builds[side], item);
    return own->layer == LAYER_EXECUTABLE ? 0 : own->size;
}

/* The size of the item that a node of that side's graph is. */
static inline int64_t comparison_node_size(const struct comparison *comparison, enum side side,
                                           node_id node)
{
    return comparison_item_size(comparison, side, comparison->builds[side]->node_items[node]);
}

/* The side that names a pair: the newer one that has it. */
static inline enum side pair_side(struct pair pair)
{
    return pair.items[AFTER] != NO_ITEM ? AFTER : BEFORE;
}

static inline const struct item *comparison_item(const struct comparison *comparison,
                                                 struct pair pair)
{
    enum side side = pair_side(pair);
    assert(comparison->builds[side]);
    return build_item(comparison->builds[side], pair.items[side]);
}

/* Coming or going with no bytes is no change: compilers do not always list such items. */
static inline enum change pair_change(struct pair pair, const int64_t sizes[SIDES])
{
    if (sizes[BEFORE] == sizes[AFTER])
        return CHANGE_NONE;
    if (pair.items[BEFORE] == NO_ITEM)
        return CHANGE_ADDED;
    return pair.items[AFTER] == NO_ITEM ? CHANGE_REMOVED : CHANGE_RESIZED;
}

static inline enum change comparison_change(const struct comparison *comparison, struct pair pair)
{
    int64_t sizes[SIDES];
    EACH_SIDE(side)
        sizes[side] = comparison_item_size(comparison, side, pair.items[side]);
    return pair_change(pair, sizes);
}

/* The node that explains an item's bytes. A resource goes with its assembly's metadata, which the
 * mstat's sizes leave as one blob. */
static inline node_id comparison_item_node(const struct comparison *comparison, enum side side,
                                           item_id item)
{
    const struct build *build = comparison->builds[side];
    bool is_left_out = comparison->accounting == ACCOUNTING_INPUT && build->traits & BUILD_MSTAT &&
                       build_item(build, item)->role == ROLE_RESOURCE;
    return is_left_out ? NO_NODE : build_item_node(build, item);
}

/* The baseline may be NULL. */
static inline bool builds_share_trait(const struct build *const builds[SIDES],
                                      enum build_trait trait)
{
    return builds[AFTER]->traits & trait && (!builds[BEFORE] || builds[BEFORE]->traits & trait);
}

/* The traits that either build has. */
unsigned comparison_traits(const struct comparison *comparison);

#endif
