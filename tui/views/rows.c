#include "tui/views/rows.h"

#include "model/build/name_tokens.h"
#include "tui/browser/screen.h"
#include "tui/browser/work.h"
#include "tui/print/layout.h"
#include "tui/views/list.h"
#include "tui/views/overlay.h"
#include "tui/views/short_name.h"

unsigned rows_change_style(const struct table *table, row_id row)
{
    int64_t change = tally_change(&table_row(table, row)->tally);
    if (!table_shows_change(table) || change == 0)
        return STYLE_PLAIN;
    return change > 0 ? STYLE_GAIN : STYLE_LOSS;
}

/* by owner · changed only · by change */
static void write_arrangement(const struct browser *browser, const struct list_view *list,
                              struct text *text)
{
    const char *dot = browser->terminal.glyphs->dot;
    const struct column *order = list->table->order;
    const struct tree_query *query = &list->ask.query.tree;
    unsigned takes = list->ask.question->takes;
    for (struct bytes rest = bytes_of(query->filter.include ? query->filter.include : "");
         rest.size;) {
        struct bytes expression = bytes_split(&rest, '\n');
        text_format(text, "/%.*s/ %s ", BYTES_PRINT(expression), rest.size ? "or" : dot);
    }
    if (takes & QUERY_GROUPING)
        text_format(text, "by %s %s ", (query->grouping ? query->grouping : groupings)->name, dot);
    if ((takes & QUERY_ALL && browser->session.builds[BEFORE]) || query->filter.only)
        text_format(text, "%s %s ", overlay_of(browser, query)->name, dot);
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
    write_arrangement(browser, browser_chosen(browser).list, &text);
    int x = terminal->width - 1 - terminal_measure(terminal, text_bytes(&text));
    x = x > start ? x : start;
    terminal_write(terminal, (struct point){x, browser->body.top}, terminal->width - 1 - x,
                   STYLE_DIM, text_bytes(&text));
    text_free(&text);
}

/* A name that does not fit first drops its namespace, and only then is shortened further. */
static void fit_name(struct browser *browser, struct table *table, row_id row, int room,
                     struct text *name)
{
    const struct terminal *terminal = &browser->terminal;
    struct text other = {0};
    if (terminal_measure(terminal, text_bytes(name)) > room &&
        table_row(table, row)->entity != NO_ENTITY)
        short_name_write(browser, table, row, NAME_SHORT, &other);
    bool is_short = other.size && other.size < name->size;
    if (is_short) {
        name->size = 0;
        text_add(name, text_bytes(&other));
    }
    /* A file's name is told by its end as much as by its start. */
    if (table_row(table, row)->kind != KIND_FILE &&
        terminal_measure(terminal, text_bytes(name)) > room)
        short_name_fit(terminal, name, room,
                       short_name_difference(browser, table, row,
                                             is_short ? NAME_SHORT : NAME_LABEL, text_bytes(name)));
    text_free(&other);
}

/* Draws the row's name and its remark. If both do not fit, the remark keeps a third of the room,
 * or half if it continues the name, as "-> Regex.IsMatch" does. */
static void draw_name(struct browser *browser, struct table *table, row_id row, bool is_open,
                      struct point at, unsigned style)
{
    const struct terminal *terminal = &browser->terminal;
    struct text name = {0};
    struct text remark = {0};
    short_name_write(browser, table, row, NAME_LABEL, &name);
    table_write_remark(table, row, &remark);
    bool goes_on = bytes_has_prefix(text_bytes(&remark), REMARK_ARROW);
    /* An open row's children show where it leads, so the remark need not. */
    if (goes_on && is_open)
        remark.size = 0;
    layout_draw_arrows(terminal->glyphs, &remark);
    int room = terminal->width - 1 - at.x;
    int gap = goes_on ? 1 : 2;
    int wanted = remark.size ? terminal_measure(terminal, text_bytes(&remark)) + gap : 0;
    int kept = room / (goes_on ? 2 : 3);
    bool is_minor = table_row(table, row)->flags & (ROW_MINOR | ROW_INLINED) ||
                    table_row(table, row)->visibility != LISTED;
    unsigned dim = style & STYLE_REVERSE ? style : STYLE_DIM;
    int own_room = room - (wanted < kept ? wanted : kept);
    int used = room;
    if (table_row(table, row)->flags & ROW_SENTENCE &&
        terminal_measure(terminal, text_bytes(&name)) > own_room) {
        terminal_write_sentence(terminal, at, room, style, text_bytes(&name));
    } else {
        fit_name(browser, table, row, own_room, &name);
        used = terminal_write(terminal, at, own_room, is_minor ? dim : style, text_bytes(&name));
    }
    if (goes_on && remark.size) {
        name.size = 0;
        text_add(&name, text_since(&remark, strlen(terminal->glyphs->arrow) + 1));
        remark.size -= name.size;
        int left = room - used - gap - terminal_measure(terminal, text_bytes(&remark));
        /* Of a list that is too long, the first is worth more than a little of the second. */
        struct bytes others = text_bytes(&name);
        size_t first_size = name_take_part(&others, ',').size;
        if (others.size && terminal_measure(terminal, text_bytes(&name)) > left) {
            name.size = first_size;
            text_format(&name, ", %s", terminal->glyphs->ellipsis);
        }
        short_name_fit(terminal, &name, left, 0);
        text_add(&remark, text_bytes(&name));
    }
    if (remark.size && used < room)
        used += gap + terminal_write(terminal, (struct point){at.x + used + gap, at.y},
                                     room - used - gap, goes_on ? style : dim, text_bytes(&remark));
    remark.size = 0;
    layout_write_source(table_visit(table, row), &remark);
    screen_write_source(terminal, (struct point){at.x + used, at.y}, dim, text_bytes(&remark));
    text_free(&name);
    text_free(&remark);
}

static unsigned line_style(const struct table *table, row_id id)
{
    const struct row *row = table_row(table, id);
    return !(row->flags & ROW_OF_ONE_SIDE) ? STYLE_PLAIN
           : row->side == AFTER            ? STYLE_GAIN
                                           : STYLE_LOSS;
}

/* False unless the row is a line of code. */
static bool draw_sides(const struct terminal *terminal, struct table *table, row_id id, int y,
                       unsigned style)
{
    int half = terminal->width / 2;
    row_id other = table->class->beside(table, id);
    struct text text = {0};
    bool is_code = false;
    EACH_SIDE(side) {
        row_id shown = other != NO_ROW && table_row(table, other)->side == side ? other : id;
        text.size = 0;
        table->class->side(table, shown, side, &text);
        terminal_write_sentence(terminal, (struct point){side == BEFORE ? 5 : half + 2, y},
                                side == BEFORE ? half - 6 : half - 3,
                                style ? style : line_style(table, shown), text_bytes(&text));
        is_code |= text.size > 0;
    }
    if (is_code)
        terminal_write(terminal, (struct point){half, y}, 1, style ? style : STYLE_DIM,
                       bytes_of(terminal->glyphs->box[0][5]));
    text_free(&text);
    return is_code;
}

static void draw_row(struct browser *browser, const struct layout *layout, uint32_t line, int y,
                     uint32_t margin)
{
    const struct terminal *terminal = &browser->terminal;
    const struct list_view *list = browser_chosen(browser).list;
    row_id id = list->lines.at[line];
    unsigned style = line == list->cursor ? STYLE_REVERSE : STYLE_PLAIN;
    if (style)
        terminal_fill((struct point){0, y}, terminal->width, style, " ");
    if (list->is_side_by_side && draw_sides(terminal, list->table, id, y, style))
        return;
    struct text cell = {0};
    int x = 1;
    for (size_t i = 0; i < layout->count; i++) {
        enum column_type type = layout->cells[i].column->type;
        bool shows_change = type == COLUMN_CHANGE || type == COLUMN_BAR || type == COLUMN_GROWTH;
        cell.size = 0;
        layout_write_cell(layout, i, table_visit(list->table, id), &cell);
        x += terminal_write(terminal, (struct point){x, y}, terminal->width,
                            style || !shows_change ? style : rows_change_style(list->table, id),
                            text_bytes(&cell));
    }
    text_free(&cell);
    const struct row *row = table_row(list->table, id);
    if (list_is_marked(list, id))
        terminal_write(terminal, (struct point){0, y}, 1, style | STYLE_BOLD, BYTES("*"));
    x += row->depth > margin ? 2 * (int)(row->depth - margin) : 0;
    bool has_lines_below = list_is_open(list, line);
    if (id != ROOT_ROW && (has_lines_below || list_can_open(list, id)))
        terminal_write(
            terminal, (struct point){x, y}, 1, style,
            bytes_of(has_lines_below ? terminal->glyphs->open : terminal->glyphs->closed));
    draw_name(browser, list->table, id, has_lines_below,
              (struct point){id == ROOT_ROW ? x : x + 2, y},
              id == ROOT_ROW ? style | STYLE_BOLD
              : style        ? style
                             : line_style(list->table, id));
}

static void scroll_to_cursor(struct list_view *list, uint32_t height)
{
    /* After a jump the cursor lands a third of the way down, with some of what led to it. */
    bool is_far = list->cursor + 1 < list->top || list->cursor > list->top + height;
    if (is_far)
        list->top = list->cursor > height / 3 ? list->cursor - height / 3 : 0;
    else if (list->cursor < list->top)
        list->top = list->cursor;
    else if (list->cursor >= list->top + height)
        list->top = list->cursor - height + 1;
    if (list->top + height > list->lines.count)
        list->top = list->lines.count > height ? list->lines.count - height : 0;
}

void rows_draw(struct browser *browser, struct view *view)
{
    struct list_view *list = (struct list_view *)view;
    enum { ROOM_FOR_TWO = 120 };
    bool has_two_sides = list->table->class->beside && list->table->comparison->builds[BEFORE] &&
                         browser->terminal.width >= ROOM_FOR_TWO;
    if (has_two_sides != list->is_side_by_side) {
        list->is_side_by_side = has_two_sides;
        list_find_lines(list, list_row(list));
    }
    uint32_t height = (uint32_t)browser->body.height - 1;
    struct layout layout;
    layout_make(&layout, list->table, browser->terminal.width, browser->exact,
                browser->terminal.glyphs);
    draw_titles(browser, &layout);
    scroll_to_cursor(list, height);
    /* Deep rows move left, so that indentation takes at most a third of the name's room. */
    uint32_t levels =
        (uint32_t)(browser->terminal.width > layout.width ? browser->terminal.width - layout.width
                                                          : 0) /
        6;
    uint32_t margin = 1;
    for (uint32_t line = list->top; line < list->top + height && line < list->lines.count; line++) {
        uint32_t depth = table_row(list->table, list->lines.at[line])->depth;
        margin = depth > levels + margin ? depth - levels : margin;
    }
    /* Savings are worked out as their rows are drawn, and the next key may cut that short. */
    work_begin(browser, list->table, "", YIELDS_TO_ANY_KEY);
    for (uint32_t i = 0; i < height && list->top + i < list->lines.count; i++)
        draw_row(browser, &layout, list->top + i, browser->body.top + 1 + (int)i, margin);
    work_end(browser);
    if (list->lines.count == 1 && table_shows_change(list->table))
        terminal_write(&browser->terminal, (struct point){layout.width + 1, browser->body.top + 3},
                       browser->terminal.width, STYLE_DIM, BYTES("Nothing here has changed."));
}
