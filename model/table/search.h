/* Steps through a table's rows in order, opening it as far as need be, to the next one of interest.
 * Both searches wrap around, and return NO_ROW if there is none or the table's progress is
 * cancelled. */
#ifndef MODEL_TABLE_SEARCH_H
#define MODEL_TABLE_SEARCH_H

#include "model/base/pattern.h"
#include "model/table/table.h"

enum direction { FORWARD, BACKWARD };

/* The next row whose own name matches, or whose full name does where its parent's does not.
 * Unchanged rows that are not listed count only if no other row matches. */
row_id search_name(struct table *table, row_id from, enum direction direction,
                   struct pattern *pattern);

/* The next row that has a change of its own. */
row_id search_change(struct table *table, row_id from, enum direction direction);

#endif
