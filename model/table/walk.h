/* Lists a table's rows in order, as far as an extent says. */
#ifndef MODEL_TABLE_WALK_H
#define MODEL_TABLE_WALK_H

#include "model/table/table.h"

enum row_state {
    STATE_OPEN = 1 << 0,
    STATE_CLOSED = 1 << 1,   /* though it starts open */
    STATE_REVEALED = 1 << 2, /* it is shown though it is not listed */
    STATE_MARKED = 1 << 3,
};

/* What a user has done to the rows of one table. A zeroed one has nothing done. */
typedef VECTOR(uint8_t) row_states;

static inline unsigned row_state(const row_states *states, row_id row)
{
    return row < states->count ? states->at[row] : 0;
}

void row_state_set(row_states *states, row_id row, unsigned state);

static inline bool row_is_open(const struct table *table, const row_states *states, row_id row)
{
    return table_row(table, row)->flags & ROW_STARTS_OPEN ? !(row_state(states, row) & STATE_CLOSED)
                                                          : row_state(states, row) & STATE_OPEN;
}

/* How much of a table to list. */
struct extent {
    uint32_t depth;
    uint32_t top;  /* children of each row, or 0 for all; the rest become one remainder */
    uint32_t peek; /* so many children of a row at the last depth, if it starts open */
    const row_states *states; /* if given, only what is open, and what is revealed too */
};

#define NO_DEPTH_LIMIT UINT32_MAX

typedef bool table_visitor(void *context, struct visit visit);

/* Visits the listed rows from `root` down, in order. False if the visitor stopped it. */
bool table_walk(struct table *table, row_id root, struct extent extent, table_visitor *visitor,
                void *context);

#endif
