/* Looks through a table's rows, opening it as far as need be. Nothing is found if the table's
 * progress is cancelled. */
#ifndef MODEL_TABLE_SEARCH_H
#define MODEL_TABLE_SEARCH_H

#include "model/base/pattern.h"
#include "model/table/table.h"

enum direction { FORWARD, BACKWARD };

typedef VECTOR(row_id) row_list;

/* Finds the rows whose own name matches, or whose full name does where its parent's does not.
 * First come those that have it as a whole word, by `word` if that is given, then as part of one,
 * and then those that only mention it in arguments; each lot is largest first. Unchanged rows that
 * are not listed count only if no other row has the name. */
void search_name(struct table *table, struct pattern *pattern, struct pattern *word,
                 row_list *hits);

/* The next row that has a change of its own. It wraps around. */
row_id search_change(struct table *table, row_id from, enum direction direction);

#endif
