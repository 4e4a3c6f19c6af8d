/* Which columns a tree has, given its builds and its grouping. */
#ifndef MODEL_TREE_TREE_COLUMNS_H
#define MODEL_TREE_TREE_COLUMNS_H

#include "model/table/table.h"
#include "model/tree/grouping.h"

void tree_add_columns(struct table *table, const struct grouping *grouping);

#endif
