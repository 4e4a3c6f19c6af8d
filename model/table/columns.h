/* The columns that several tables share. */
#ifndef MODEL_TABLE_COLUMNS_H
#define MODEL_TABLE_COLUMNS_H

#include "model/table/table.h"

extern const struct column column_depth, column_kind, column_name;

/* For one build. */
extern const struct column column_size, column_saved, column_self, column_items,
    column_exported_items, column_share, column_size_bar;

/* For two. */
extern const struct column column_status, column_before, column_after, column_delta,
    column_self_delta, column_growth, column_added, column_removed, column_resized,
    column_delta_bar;

#endif
