/* Savings as tables. They speak of a comparison's newer build. */
#ifndef MODEL_GRAPH_SAVINGS_TABLE_H
#define MODEL_GRAPH_SAVINGS_TABLE_H

#include "model/tree/tree.h"

/* What would go if `subject` went, as a tree. */
struct table *savings_table_new(const struct comparison *comparison, const struct removal *subject,
                                const struct tree_query *query, struct error *error);

/* The program's own methods that pass the filter, by what each alone keeps. NULL too if `progress`
 * is cancelled. */
struct table *savings_ranking_new(const struct comparison *comparison, const char *own,
                                  const struct filter *filter, struct progress *progress,
                                  struct error *error);

/* Gives a tree a `saves` column. Each figure is worked out when it is first read. */
bool savings_add_column(struct table *tree, struct error *error);

#endif
