#include "model/questions/inputs_table.h"

#include "model/compare/input_changes.h"
#include "model/table/columns.h"

static const struct table_class inputs_class = {0};

static row_id add_row(struct table *table, row_id parent, row_id previous,
                      const struct input_change *change)
{
    row_id id = table_add_row(table, parent, previous, KIND_OTHER);
    table_row(table, id)->label = arena_copy(&table->arena, bytes_of(change->text)).at;
    table_row(table, parent)->inner = LISTED;
    return id;
}

struct table *inputs_table_answer(const struct asking *asking, struct error *error)
{
    (void)error;
    struct table *table = table_new(&inputs_class, asking->comparison);
    table->headless = true;
    table_row(table, ROOT_ROW)->label = "Inputs";
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_name, NULL});
    struct input_changes changes = input_changes_find(asking->comparison);
    row_id last = NO_ROW;
    for (uint32_t leader = 0; leader < changes.all.count; leader++) {
        if (changes.all.at[leader].leader != leader)
            continue;
        last = add_row(table, ROOT_ROW, last, &changes.all.at[leader]);
        row_id previous = NO_ROW;
        for (uint32_t i = 0; i < changes.all.count; i++)
            if (i != leader && changes.all.at[i].leader == leader)
                previous = add_row(table, last, previous, &changes.all.at[i]);
    }
    input_changes_free(&changes);
    return table;
}
