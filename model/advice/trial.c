#include "model/advice/trial.h"

#include "model/advice/advice_rows.h"
#include "model/table/columns.h"

/* Whether a row's change is <Name>value</Name> and no more, and shows in the total. */
static bool is_property(const struct advice_row *row)
{
    struct bytes rest = bytes_of(row->change);
    struct bytes name = bytes_split(&rest, '>');
    bytes_split(&rest, '<');
    return bytes_strip_prefix(&name, "<") && bytes_strip_prefix(&rest, "/") &&
           bytes_strip_suffix(&rest, ">") && bytes_equal(rest, name) && !is_outside_total(row);
}

static void add_row(struct trial *trial, const struct advice_row *row, struct removal *removal)
{
    text_format(&trial->name, "%s%s", trial->name.size ? ", " : "", row->row.label);
    text_format(&trial->settings, "%s\n", row->change);
    text_format(&trial->costs, "%s%s%s%s\n", row->cost, row->in_use ? " In use: " : "",
                row->in_use ? row->in_use : "", row->in_use ? "." : "");
    trial->estimate = row->basis == BASIS_NONE ? NO_VALUE : trial->estimate;
    removal_merge(removal, &row->removal);
}

bool trial_plan(struct trial *trial, struct table *advice, const row_id *rows, uint32_t count,
                struct error *error)
{
    for (uint32_t i = 0; i < count; i++)
        if (!is_property(advice_row(advice, rows[i])))
            return error_set(error,
                             "only a setting that changes the total can be tried, and '%s' is none",
                             table_row(advice, rows[i])->label);
    struct removal removal = {0};
    EACH_CHILD(id, advice, ROOT_ROW) {
        bool is_wanted =
            !count && advice_is_in_total(advice, id) && is_property(advice_row(advice, id));
        for (uint32_t i = 0; i < count; i++)
            is_wanted |= rows[i] == id;
        if (is_wanted)
            add_row(trial, advice_row(advice, id), &removal);
    }
    if (trial->estimate != NO_VALUE)
        trial->estimate = advice->class->price(advice, &removal);
    removal_free(&removal);
    text_string(&trial->name);
    text_string(&trial->settings);
    return true;
}

void trial_free(struct trial *trial)
{
    text_free(&trial->name);
    text_free(&trial->settings);
    text_free(&trial->costs);
}

/* A column's context is its figure. */
static int64_t figure(struct visit visit)
{
    return *(const int64_t *)visit.context;
}

struct table *trial_table(const struct trial *trial, const struct comparison *comparison)
{
    static const struct table_class class = {0};
    struct table *table = table_new(&class, comparison);
    int64_t *measured = arena_zeroed(&table->arena, 1, sizeof *measured);
    *measured = trial->sizes[BEFORE] - trial->sizes[AFTER];
    const struct column columns[] = {
        {.id = "saves", .title = "estimate", .context = &trial->estimate},
        {.id = "measured", .title = "measured", .context = measured},
        {.id = "before", .title = "before", .context = &trial->sizes[BEFORE]},
        {.id = "after", .title = "after", .context = &trial->sizes[AFTER]}};
    table_add_column(table, column_name);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct column column = columns[i];
        column.type = COLUMN_BYTES;
        column.number = figure;
        column.position = (uint8_t)(i + 1);
        column.priority = i < 2 ? 1 : 2;
        table_add_column(table, column);
    }
    table->title = "Saved by a publish with those settings";
    table->headless = true;
    table_row(table, ROOT_ROW)->inner = LISTED;
    table_row(table, table_add_row(table, ROOT_ROW, NO_ROW, KIND_OTHER))->label = trial->name.at;
    return table;
}
