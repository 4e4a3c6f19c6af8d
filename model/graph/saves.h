/* Savings as tables. They speak of a comparison's newer build. */
#ifndef MODEL_GRAPH_SAVES_H
#define MODEL_GRAPH_SAVES_H

#include "model/tree/tree.h"

/* What would go if `subject` went, as a tree. */
struct table *saves_new(const struct comparison *comparison, const struct selection *subject,
                        const struct tree_query *query, struct error *error);

/* The program's own methods, by what each alone keeps. NULL too if `progress` is cancelled. */
struct table *saves_ranking(const struct comparison *comparison, const char *own,
                            struct progress *progress, struct error *error);

/* Gives a tree a `saves` column. Each figure is worked out when it is first read. */
bool saves_add_column(struct table *tree, struct error *error);

#endif
