/* Sets of numbers that never change once made. Each is a list from its highest number down, and
 * shares its tail with the set that it was made from, so adding a new highest takes one cell. */
#ifndef MODEL_GRAPH_NUMBER_SETS_H
#define MODEL_GRAPH_NUMBER_SETS_H

#include "model/build/build.h"

__extension__ INDEX_TYPE(set_id, NO_SET);

#define EMPTY_SET ((set_id)0)

/* A set's tail has a lower id than the set. */
struct set_cell {
    uint32_t highest, size;
    set_id tail;
    set_id jump; /* further down the list, so that a search takes logarithmic time */
};

struct number_sets {
    VECTOR(struct set_cell) cells;
    VECTOR(uint32_t) scratch;
};

/* It has only the empty set. Numbers begin at 1. */
struct number_sets sets_new(void);
void sets_free(struct number_sets *sets);

/* `number` must be above all in `tail`. */
set_id sets_push(struct number_sets *sets, uint32_t number, set_id tail);

/* If the result equals `first`, it is `first`. */
set_id sets_intersection(struct number_sets *sets, set_id first, set_id second);
set_id sets_union(struct number_sets *sets, set_id first, set_id second);

/* Those of the set's numbers that are at most `limit`. */
static inline set_id sets_up_to(const struct number_sets *sets, set_id set, uint32_t limit)
{
    const struct set_cell *cells = sets->cells.at;
    while (cells[set].highest > limit)
        set = cells[cells[set].jump].highest > limit ? cells[set].jump : cells[set].tail;
    return set;
}

static inline const struct set_cell *sets_cell(const struct number_sets *sets, set_id set)
{
    return &sets->cells.at[set];
}

#endif
