/* A flat table of labelled sizes, for figures that come from no tree. */
#ifndef MODEL_TABLE_PLAIN_TABLE_H
#define MODEL_TABLE_PLAIN_TABLE_H

#include "model/table/table.h"

struct table *plain_table_new(const struct comparison *comparison);

/* Rows keep their order, and are numbered from 1. The label must outlive the table. */
void plain_table_add(struct table *table, enum kind kind, const char *label,
                     const int64_t sizes[SIDES]);

#endif
