#include "model/table/row_path.h"

void row_path_of(const struct table *table, row_id row, row_path *path)
{
    for (path->count = 0; row != ROOT_ROW; row = table_row(table, row)->parent)
        VECTOR_PUSH(*path, table_row(table, row)->key);
}

row_id row_path_follow(struct table *table, const row_path *path, bool *exact)
{
    row_id row = ROOT_ROW;
    *exact = true;
    for (uint32_t left = path->count; *exact && left > 0; left--) {
        row_id child = table_first_child(table, row);
        while (child != NO_ROW && table_row(table, child)->key != path->at[left - 1])
            child = table_row(table, child)->next;
        *exact = child != NO_ROW;
        row = *exact ? child : row;
    }
    return row;
}
