/* Finds a row again in a later table, by the keys of the rows that lead to it. */
#ifndef MODEL_TABLE_ROW_PATH_H
#define MODEL_TABLE_ROW_PATH_H

#include "model/table/table.h"

typedef VECTOR(uint64_t) row_path; /* the row's own key first */

void row_path_of(const struct table *table, row_id row, row_path *path);

/* The row at the end of the path, or else the nearest above it. `exact` says which. */
row_id row_path_follow(struct table *table, const row_path *path, bool *exact);

#endif
