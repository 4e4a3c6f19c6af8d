#include "tui/print/layout.h"

#include "model/base/units.h"

enum { BAR_WIDTH = 8, BYTES_WIDTH = 10, COUNT_WIDTH = 5, PERCENT_WIDTH = 6, WORD_WIDTH = 10 };

static int exact_width(const struct table *table)
{
    const int64_t *sizes = table_row(table, ROOT_ROW)->tally.size;
    struct text text = {0};
    units_exact(&text, magnitude(sizes[BEFORE]) + magnitude(sizes[AFTER]), SIGN_ALWAYS);
    int width = (int)text.size;
    text_free(&text);
    return width > BYTES_WIDTH ? width : BYTES_WIDTH;
}

static int count_width(const struct table *table)
{
    const struct tally *all = &table_row(table, ROOT_ROW)->tally;
    uint32_t most = all->items + all->removed;
    return most < 10000     ? COUNT_WIDTH
           : most < 100000  ? COUNT_WIDTH + 1
           : most < 1000000 ? COUNT_WIDTH + 2
                            : BYTES_WIDTH;
}

static int width_of(const struct table *table, const struct column *column, int size_width)
{
    int width = count_width(table) + (table->endless ? 2 : 0);
    if (column_is_bytes(column))
        width = size_width;
    else if (column->type == COLUMN_SHARE || column->type == COLUMN_GROWTH)
        width = PERCENT_WIDTH;
    else if (column->type == COLUMN_BAR)
        width = BAR_WIDTH;
    else if (column->type == COLUMN_WORD)
        width = WORD_WIDTH;
    return (int)strlen(column->title) > width ? (int)strlen(column->title) : width;
}

static int by_position(const void *first, const void *second)
{
    return ORDER_OF(((const struct layout_cell *)first)->column->position,
                    ((const struct layout_cell *)second)->column->position);
}

/* The column that the rows are sorted by is always among the first. */
static unsigned priority_of(const struct table *table, const struct column *column)
{
    return column == table->order && column->priority > 2 ? 2 : column->priority;
}

static int64_t largest_top_value(struct table *table, const struct column *column)
{
    enum { MOST_LOOKED_AT = 500 };
    int64_t largest = 0;
    int looked = 0;
    EACH_CHILD(child, table, ROOT_ROW) {
        int64_t value = magnitude(column_number(column, table_visit(table, child)));
        largest = value > largest ? value : largest;
        if (++looked == MOST_LOOKED_AT)
            break;
    }
    return largest;
}

void layout_make(struct layout *layout, struct table *table, int width, bool exact,
                 const struct glyphs *glyphs)
{
    enum { LAST_PRIORITY = 9 };
    *layout = (struct layout){.glyphs = glyphs, .exact = exact};
    int size_width = exact ? exact_width(table) : BYTES_WIDTH;
    /* Columns of one priority come together or not at all. */
    for (unsigned priority = 1; priority <= LAST_PRIORITY; priority++) {
        struct layout wider = *layout;
        for (size_t i = 0; i < table->column_count; i++) {
            const struct column *column = table->columns[i];
            if (!column->title || (!column->number && column->type != COLUMN_WORD) ||
                priority_of(table, column) != priority ||
                (width == ANY_WIDTH && column->type == COLUMN_BAR))
                continue;
            wider.cells[wider.count++] = (struct layout_cell){
                .column = column, .width = width_of(table, column, size_width)};
            wider.width += width_of(table, column, size_width) + LAYOUT_GAP;
        }
        if (width == ANY_WIDTH || wider.width <= width / 2 || priority == 1)
            *layout = wider;
    }
    qsort(layout->cells, layout->count, sizeof layout->cells[0], by_position);
    for (struct layout_cell *cell = layout->cells; cell < layout->cells + layout->count; cell++) {
        layout->has_before |= cell->column->type == COLUMN_BYTES_BEFORE;
        if (cell->column->type == COLUMN_BAR)
            cell->full_bar = largest_top_value(table, cell->column);
    }
}

static void write_bar(const struct layout *layout, int64_t value, int64_t largest,
                      struct text *text)
{
    if (value == 0)
        return;
    int eighths = value >= largest ? BAR_WIDTH * 8
                                   : (int)((double)value / (double)largest * (BAR_WIDTH * 8) + 0.5);
    text_repeat(text, layout->glyphs->bar[8], (size_t)eighths / 8);
    text_add_string(text, eighths % 8 ? layout->glyphs->bar[eighths % 8] : "");
}

void layout_write_value(const struct layout *layout, size_t cell, struct visit visit,
                        struct text *text)
{
    const struct column *column = layout->cells[cell].column;
    if (column->type == COLUMN_WORD)
        column_write(column, visit, text);
    int64_t value = column->number ? column_number(column, visit) : NO_VALUE;
    if (value == NO_VALUE)
        return;
    enum sign_style sign = column->type == COLUMN_CHANGE || column->type == COLUMN_COUNT_CHANGE
                               ? SIGN_ALWAYS
                               : SIGN_IF_NEGATIVE;
    const struct tally *tally = &visit_row(visit)->tally;
    bool lacks_a_side = value == 0 && tally_change(tally) && !tally->resized &&
                        visit.table->comparison && visit.table->comparison->builds[BEFORE];
    if (column->type == COLUMN_BAR)
        write_bar(layout, visit.row == ROOT_ROW ? 0 : magnitude(value),
                  layout->cells[cell].full_bar, text);
    else if (column->type == COLUMN_SHARE)
        units_percent(text, value, column_number(column, table_visit(visit.table, ROOT_ROW)),
                      SIGN_IF_NEGATIVE);
    else if (column->type == COLUMN_GROWTH)
        units_percent(text, value, tally->size[BEFORE], SIGN_ALWAYS);
    else if (column->type == COLUMN_BYTES_AFTER && tally->size[BEFORE] == 0 && value > 0 &&
             !tally->resized && !layout->has_before)
        text_add_string(text, "new");
    else if (column->type == COLUMN_BYTES_AFTER && lacks_a_side)
        text_add_string(text, "gone");
    else if (column_is_bytes(column) && !layout->exact)
        units_size(text, value, sign);
    else
        units_exact(text, value, sign);
}

bool layout_is_flush_left(const struct layout *layout, size_t cell)
{
    enum column_type type = layout->cells[cell].column->type;
    return type == COLUMN_BAR || type == COLUMN_WORD;
}

void layout_write_cell(const struct layout *layout, size_t cell, struct visit visit,
                       struct text *text)
{
    struct text value = {0};
    layout_write_value(layout, cell, visit, &value);
    int padding = layout->cells[cell].width - display_width(text_bytes(&value));
    bool is_left = layout_is_flush_left(layout, cell);
    text_format(text, "%*s%s%*s", is_left || padding < 0 ? 0 : padding, "", text_string(&value),
                LAYOUT_GAP + (is_left ? padding : 0), "");
    text_free(&value);
}

void layout_write_titles(const struct layout *layout, struct text *text)
{
    for (size_t i = 0; i < layout->count; i++)
        text_format(text, "%*s%*s",
                    (layout_is_flush_left(layout, i) ? -1 : 1) * layout->cells[i].width,
                    layout->cells[i].column->title, LAYOUT_GAP, "");
}

void layout_write_source(struct visit visit, struct text *text)
{
    for (size_t i = 0; i < visit.table->column_count; i++)
        if (visit.table->columns[i]->type == COLUMN_SOURCE)
            column_write(visit.table->columns[i], visit, text);
}

void layout_draw_arrows(const struct glyphs *glyphs, struct text *text)
{
    struct text drawn = {0};
    for (struct bytes rest = text_bytes(text); rest.size;) {
        size_t arrow = bytes_find(rest, BYTES(REMARK_ARROW " "));
        text_add(&drawn, bytes_take(rest, arrow));
        text_add_string(&drawn, arrow < rest.size ? glyphs->arrow : "");
        rest = bytes_skip(rest, arrow + strlen(REMARK_ARROW));
    }
    text_free(text);
    *text = drawn;
}
