#include "tui/browser/rows.h"

#include "tui/print/layout.h"

unsigned rows_change_style(const struct table *table, row_id row)
{
    int64_t change = tally_change(&table_row(table, row)->tally);
    if (!table->measure || table->measure->type != COLUMN_CHANGE || change == 0)
        return STYLE_PLAIN;
    return change > 0 ? STYLE_GAIN : STYLE_LOSS;
}

/* by owner · changed only · by change */
static void write_arrangement(const struct browser *browser, const struct view *view,
                              struct text *text)
{
    const char *dot = browser->terminal.glyphs->dot;
    const struct column *order = view->table->order;
    if (view->class == &tree_view) {
        if (browser->filter.size)
            text_format(text, "/%.*s/ %s ", BYTES_PRINT(text_bytes(&browser->filter)), dot);
        text_format(text, "by %s %s ", browser->query.grouping->name, dot);
        if (browser->study.builds[BEFORE])
            text_format(text, "%s %s ", browser->overlay->name, dot);
    }
    if (order)
        text_format(text, "by %s", order->title ? order->title : order->id);
}

static void draw_titles(const struct browser *browser, const struct layout *layout)
{
    const struct terminal *terminal = &browser->terminal;
    struct text text = {0};
    layout_write_titles(layout, &text);
    terminal_write(terminal, (struct point){1, browser->body.top}, terminal->width, STYLE_DIM,
                   text_bytes(&text));
    int start = 1 + (int)bytes_trim(text_bytes(&text)).size +
                (int)(bytes_trim(text_bytes(&text)).at - text_bytes(&text).at) + LAYOUT_GAP;
    text.size = 0;
    write_arrangement(browser, browser_view(browser), &text);
    int x = terminal->width - 1 - terminal_measure(terminal, text_bytes(&text));
    x = x > start ? x : start;
    terminal_write(terminal, (struct point){x, browser->body.top}, terminal->width - 1 - x,
                   STYLE_DIM, text_bytes(&text));
    text_free(&text);
}

/* Before a name loses its middle it gives up its namespace, and then its parameters' middle. */
static void fit_name(const struct terminal *terminal, struct table *table, row_id row, int room,
                     struct text *name)
{
    struct text other = {0};
    if (terminal_measure(terminal, text_bytes(name)) > room &&
        table_row(table, row)->entity != NO_ENTITY)
        table_write_name(table, row, NAME_SHORT, &other);
    if (other.size && other.size < name->size) {
        name->size = 0;
        text_add(name, text_bytes(&other));
    }
    struct bytes head = name_without_parameters(text_bytes(name));
    int left = room - terminal_measure(terminal, head);
    int least = terminal_measure(terminal, bytes_of(terminal->glyphs->ellipsis)) + 2;
    other.size = 0;
    display_escape(text_since(name, head.size), terminal->glyphs->ascii, &other);
    name->size = head.size;
    display_elide(text_bytes(&other), left > least ? left : least, terminal->glyphs->ellipsis,
                  name);
    text_free(&other);
}

/* If both do not fit, the remark keeps a third of the room, or half if it goes on from the name. */
static void draw_name(const struct terminal *terminal, struct table *table, row_id row,
                      struct point at, unsigned style)
{
    struct text name = {0};
    struct text remark = {0};
    table_write_name(table, row, NAME_LABEL, &name);
    table_write_remark(table, row, &remark);
    bool goes_on = bytes_start(text_bytes(&remark), REMARK_ARROW);
    layout_draw_arrows(terminal->glyphs, &remark);
    int room = terminal->width - 1 - at.x;
    int gap = goes_on ? 1 : 2;
    int wanted = remark.size ? terminal_measure(terminal, text_bytes(&remark)) + gap : 0;
    int kept = room / (goes_on ? 2 : 3);
    bool is_minor = table_row(table, row)->flags & (ROW_MINOR | ROW_INLINED) ||
                    table_row(table, row)->visibility != LISTED;
    unsigned dim = style & STYLE_REVERSE ? style : STYLE_DIM;
    int own_room = room - (wanted < kept ? wanted : kept);
    fit_name(terminal, table, row, own_room, &name);
    int used = terminal_write(terminal, at, own_room, is_minor ? dim : style, text_bytes(&name));
    if (remark.size)
        terminal_write(terminal, (struct point){at.x + used + gap, at.y}, room - used - gap,
                       goes_on ? style : dim, text_bytes(&remark));
    text_free(&name);
    text_free(&remark);
}

static void draw_row(const struct browser *browser, const struct layout *layout, uint32_t line,
                     int y, uint32_t margin)
{
    const struct terminal *terminal = &browser->terminal;
    const struct view *view = browser_view(browser);
    row_id id = view->lines.at[line];
    unsigned style = line == view->cursor ? STYLE_REVERSE : STYLE_PLAIN;
    if (style)
        terminal_fill((struct point){0, y}, terminal->width, style, " ");
    struct text cell = {0};
    int x = 1;
    for (size_t i = 0; i < layout->count; i++) {
        enum column_type type = layout->cells[i].column->type;
        bool shows_change = type == COLUMN_CHANGE || type == COLUMN_BAR || type == COLUMN_GROWTH;
        cell.size = 0;
        layout_write_cell(layout, i, table_visit(view->table, id), &cell);
        x += terminal_write(terminal, (struct point){x, y}, terminal->width,
                            style || !shows_change ? style : rows_change_style(view->table, id),
                            text_bytes(&cell));
    }
    text_free(&cell);
    const struct row *row = table_row(view->table, id);
    if (row->flags & ROW_MARKED)
        terminal_write(terminal, (struct point){0, y}, 1, style | STYLE_BOLD, BYTES("*"));
    x += row->depth > margin ? 2 * (int)(row->depth - margin) : 0;
    bool has_lines_below = view_is_open(view, line);
    if (id != ROOT_ROW && (has_lines_below || view_can_open(view, id)))
        terminal_write(
            terminal, (struct point){x, y}, 1, style,
            bytes_of(has_lines_below ? terminal->glyphs->open : terminal->glyphs->closed));
    draw_name(terminal, view->table, id, (struct point){id == ROOT_ROW ? x : x + 2, y},
              id == ROOT_ROW ? style | STYLE_BOLD : style);
}

static void scroll_to_cursor(struct view *view, uint32_t height)
{
    /* After a jump the cursor lands a third of the way down, with some of what led to it. */
    bool is_far = view->cursor + 1 < view->top || view->cursor > view->top + height;
    if (is_far)
        view->top = view->cursor > height / 3 ? view->cursor - height / 3 : 0;
    else if (view->cursor < view->top)
        view->top = view->cursor;
    else if (view->cursor >= view->top + height)
        view->top = view->cursor - height + 1;
    if (view->top + height > view->lines.count)
        view->top = view->lines.count > height ? view->lines.count - height : 0;
}

void rows_draw(struct browser *browser)
{
    struct view *view = browser_view(browser);
    uint32_t height = (uint32_t)browser->body.height - 1;
    struct layout layout;
    layout_make(&layout, view->table, browser->terminal.width, browser->exact,
                browser->terminal.glyphs);
    draw_titles(browser, &layout);
    scroll_to_cursor(view, height);
    /* Deep rows move left, so that indentation takes at most a third of the name's room. */
    uint32_t levels =
        (uint32_t)(browser->terminal.width > layout.width ? browser->terminal.width - layout.width
                                                          : 0) /
        6;
    uint32_t margin = 1;
    for (uint32_t line = view->top; line < view->top + height && line < view->lines.count; line++) {
        uint32_t depth = table_row(view->table, view->lines.at[line])->depth;
        margin = depth > levels + margin ? depth - levels : margin;
    }
    /* Savings are worked out as their rows are drawn, and the next key may cut that short. */
    browser_begin_work(browser, "", YIELDS_TO_ANY_KEY);
    for (uint32_t i = 0; i < height && view->top + i < view->lines.count; i++)
        draw_row(browser, &layout, view->top + i, browser->body.top + 1 + (int)i, margin);
    browser_end_work(browser);
    if (view->lines.count == 1 && view->table->measure &&
        view->table->measure->type == COLUMN_CHANGE)
        terminal_write(&browser->terminal, (struct point){layout.width + 1, browser->body.top + 3},
                       browser->terminal.width, STYLE_DIM, BYTES("Nothing here has changed."));
}
