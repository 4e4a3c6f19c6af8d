/* A series as tables. Each is a copy of what the series had when it was made, and has no
 * comparison, since the builds themselves are gone. */
#ifndef MODEL_HISTORY_SERIES_TABLES_H
#define MODEL_HISTORY_SERIES_TABLES_H

#include "model/history/series.h"

/* A row for each build, oldest first: the first is row 1. */
struct table *series_steps_table(const struct series *series);

/* What grew over the whole series, largest first. Each top row opens into its types. */
struct table *series_growth_table(const struct series *series);

/* The name to follow a row of that table by. */
const char *series_growth_name(const struct table *table, row_id row);

#endif
