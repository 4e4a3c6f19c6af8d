#include "model/table/plain_table.h"

#include "model/table/columns.h"

struct table *plain_table_new(const struct comparison *comparison)
{
    static const struct table_class class = {0};
    struct table *table = table_new(&class, comparison);
    table->headless = true;
    table_row(table, ROOT_ROW)->inner = LISTED;
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_name, NULL});
    if (comparison->builds[BEFORE])
        table_add_columns(table, (const struct column *[]){&column_before, &column_after,
                                                           &column_delta, &column_growth, NULL});
    else
        table_add_columns(table, (const struct column *[]){&column_size, NULL});
    return table;
}

void plain_table_add(struct table *table, enum kind kind, const char *label,
                     const int64_t sizes[SIDES])
{
    row_id previous = table->row_count > 1 ? (row_id)(table->row_count - 1) : NO_ROW;
    struct row *row = table_row(table, table_add_row(table, ROOT_ROW, previous, kind));
    row->label = label;
    EACH_SIDE(side)
        row->tally.size[side] = row->self[side] = sizes[side];
}
