#include "model/history/series_tables.h"

#include "model/base/units.h"
#include "model/table/columns.h"

struct series_row {
    struct row row;
    int64_t size, change, count;
    const char *name, *cause, *remark;
    row_id last_child; /* ROOT_ROW if it has none */
};

static struct series_row *series_row(const struct table *table, row_id id)
{
    return (struct series_row *)table_row(table, id);
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    struct bytes name = bytes_of(series_row(table, id)->name);
    text_add(text, form == NAME_FULL ? name : series_short_name(name));
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    text_add_string(text, series_row(table, id)->remark ? series_row(table, id)->remark : "");
}

static void write_cause(struct visit visit, struct text *text)
{
    const char *cause = series_row(visit.table, visit.row)->cause;
    text_add_string(text, cause ? cause : "");
}

static int64_t size(struct visit visit)
{
    return visit.row ? series_row(visit.table, visit.row)->size : NO_VALUE;
}

static int64_t change(struct visit visit)
{
    return visit.row ? series_row(visit.table, visit.row)->change : NO_VALUE;
}

static int64_t count(struct visit visit)
{
    return series_row(visit.table, visit.row)->count;
}

static const struct column change_column = {.id = "delta",
                                            .title = "change",
                                            .type = COLUMN_CHANGE,
                                            .number = change,
                                            .position = 20,
                                            .priority = 1};

static struct table *start_table(const char *title)
{
    static const struct table_class class = {
        .row_size = sizeof(struct series_row), .name = write_name, .remark = write_remark};
    struct table *table = table_new(&class, NULL);
    table->title = table_row(table, ROOT_ROW)->label = title;
    table->headless = table->ranking = true;
    return table;
}

static struct series_row *add_row(struct table *table, row_id parent, const char *name,
                                  int64_t bytes)
{
    row_id previous = series_row(table, parent)->last_child;
    row_id id = table_add_row(table, parent, previous == ROOT_ROW ? NO_ROW : previous, KIND_OTHER);
    struct series_row *row = series_row(table, id);
    series_row(table, parent)->last_child = id;
    table_row(table, parent)->inner = LISTED;
    row->name = name;
    row->row.tally.size[bytes > 0 ? AFTER : BEFORE] = bytes == NO_VALUE ? 0 : magnitude(bytes);
    row->change = bytes;
    return row;
}

struct table *series_steps_table(const struct series *series)
{
    struct table *table = start_table("Builds");
    table_add_column(table, column_name);
    table_add_column(table, (struct column){.id = "size",
                                            .title = "size",
                                            .type = COLUMN_BYTES,
                                            .number = size,
                                            .position = 10,
                                            .priority = 1});
    table->measure = table_add_column(table, change_column);
    table_add_column(table,
                     (struct column){.id = "cause", .type = COLUMN_TEXT, .text = write_cause});
    uint32_t arrival = series_arrival(series);
    for (uint32_t i = 0; i < series->steps.count; i++) {
        const struct series_step *step = &series->steps.at[i];
        struct series_row *row = add_row(table, ROOT_ROW, step->name, series_change(series, i));
        row->row.key = i;
        row->row.flags |= step->problem ? ROW_MINOR : 0;
        row->size = step->size;
        row->cause =
            step->problem ? arena_format(&table->arena, "gap: %s", step->problem) : step->cause;
        row->remark =
            i == arrival && row->change != NO_VALUE
                ? arena_format(&table->arena, "came in%s%s", row->cause ? ": " : "",
                               row->cause ? row->cause : "")
            : series->subject && step->size != NO_VALUE && !step->has_subject && !row->cause
                ? "absent"
                : row->cause;
    }
    return table;
}

struct table *series_growth_table(const struct series *series)
{
    struct table *table = start_table("What grew over the series");
    table_add_columns(table, (const struct column *[]){&column_depth, &column_name, NULL});
    table->measure = table->order = table_add_column(table, change_column);
    table_add_column(table, (struct column){.id = "rises",
                                            .title = "rises",
                                            .type = COLUMN_COUNT,
                                            .number = count,
                                            .position = 30,
                                            .priority = 1});
    table_add_column(table, (struct column){.id = "largest_rise",
                                            .title = "largest",
                                            .type = COLUMN_BYTES,
                                            .number = size,
                                            .position = 40,
                                            .priority = 1});
    row_id *rows = memory_zeroed(series->growths.count, sizeof *rows);
    for (uint32_t i = 0; i < series->growths.count; i++) {
        const struct growth *growth = &series->growths.at[i];
        bool is_top = growth->parent == UINT32_MAX;
        if (growth->change <= 0 || (!is_top && rows[growth->parent] == ROOT_ROW))
            continue;
        row_id parent = is_top ? ROOT_ROW : rows[growth->parent];
        rows[i] = (row_id)table->row_count;
        struct series_row *row = add_row(table, parent, growth->name, growth->change);
        row->row.key = i;
        row->size = growth->largest;
        row->count = growth->times_grown;
        row->cause = growth->unique_name;
        row->remark =
            growth->largest < growth->change / 2
                ? "crept up"
                : arena_format(&table->arena, "%sin %.*s", growth->times_grown > 1 ? "most " : "",
                               BYTES_PRINT(series_short_name(
                                   bytes_of(series->steps.at[growth->largest_step].name))));
    }
    free(rows);
    table->headless = table->row_count > 1; /* a list on the screen needs some row to show */
    return table;
}

const char *series_growth_name(const struct table *table, row_id row)
{
    return series_row(table, row)->cause;
}
