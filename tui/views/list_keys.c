#include "tui/views/list_keys.h"

#include "model/base/units.h"
#include "tui/browser/work.h"
#include "tui/views/list_view.h"

static struct list_view *list_of(const struct browser *browser)
{
    return browser_chosen(browser).list;
}

static void move_by(struct list_view *list, int64_t count)
{
    int64_t line = (int64_t)list->cursor + count;
    list->cursor = line < 0                    ? 0
                   : line >= list->lines.count ? list->lines.count - 1
                                               : (uint32_t)line;
}

/* Paging scrolls too, so that the cursor keeps its place on the screen. */
static void move(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    int64_t scrolled = (int64_t)browser->motion.pages * (browser->body.height - 1);
    move_by(list, browser->motion.lines + scrolled);
    list->top = list->top + scrolled < 0 ? 0 : (uint32_t)(list->top + scrolled);
}

static void open_row(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    struct table *table = list->table;
    row_id row = list_row(list);
    if (table_row(table, row)->flags & ROW_UNREAD) {
        list_view_read_file(browser);
        return;
    }
    work_begin(browser, table, "Opening", YIELDS_TO_COMMANDS);
    /* Below a row that only a search reveals, nothing is listed either. */
    EACH_CHILD(child, table, row)
        if (table_row(table, row)->inner != LISTED && table_row(table, row)->visibility != LISTED &&
            table_row(table, child)->visibility <= table_row(table, row)->visibility)
            list_add_state(list, child, STATE_REVEALED);
    if (work_end(browser))
        list_set_open(list, row, true);
    list_find_lines(list, row);
}

static void close_row(struct list_view *list)
{
    list_set_open(list, list_row(list), false);
    list_find_lines(list, list_row(list));
}

static void move_right(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    if (list_is_open(list, list->cursor))
        move_by(list, 1);
    else if (list_can_open(list, list_row(list)))
        open_row(browser);
}

static void move_left(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    row_id parent = table_row(list->table, list_row(list))->parent;
    if (parent == NO_ROW)
        return;
    if (list_is_open(list, list->cursor))
        close_row(list);
    else if (parent != ROOT_ROW || !list->table->headless)
        while (list_row(list) != parent)
            list->cursor--;
}

/* In a table whose rows open for ever, such as the graph, only the arrows open rows. There Enter
 * asks the question that follows about the row. */
static void enter(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    row_id row = list_row(list);
    bool leads_on = (table_row(list->table, row)->node != NO_NODE || list->table->class->price ||
                     table_row(list->table, row)->flags & ROW_LEADS_ON) &&
                    row != ROOT_ROW;
    if (leads_on && list->ask.question->follows &&
        (list->table->endless || !list_can_open(list, row)))
        list_view_ask(browser, list->ask.question->follows);
    else if (list_is_open(list, list->cursor) && row != ROOT_ROW)
        close_row(list);
    else if (list_can_open(list, row))
        open_row(browser);
}

static void click(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    int line = browser->terminal.click.y - browser->body.top - 1;
    if (line < 0 || line >= browser->body.height - 1 ||
        list->top + (uint32_t)line >= list->lines.count)
        return;
    if (list->cursor == list->top + (uint32_t)line)
        enter(browser);
    else
        list->cursor = list->top + (uint32_t)line;
}

static void say_price_of_marks(struct browser *browser, const struct list_view *list)
{
    struct removal marked = {0};
    uint32_t count = list->table->class->price ? list_remove_marked(list, &marked) : 0;
    if (count > 1) {
        struct text price = {0};
        (browser->exact ? units_exact : units_size)(
            &price, list->table->class->price(list->table, &marked), SIGN_IF_NEGATIVE);
        browser_say(browser, "%u rows together: an estimated %s. Enter shows what would go.", count,
                    text_string(&price));
        text_free(&price);
    }
    removal_free(&marked);
}

static void mark(struct browser *browser)
{
    struct list_view *list = list_of(browser);
    row_state_set(&list->states, list_row(list),
                  row_state(&list->states, list_row(list)) ^ STATE_MARKED);
    move_by(list, 1);
    say_price_of_marks(browser, list);
}

static void go_back(struct browser *browser)
{
    struct query query = list_of(browser)->ask.query;
    if (browser->views.count > 1) {
        browser_pop(browser);
    } else if (list_clear_marks(list_of(browser))) {
        browser_say(browser, "Marks cleared.");
    } else if (query.tree.filter.include) {
        query.tree.filter.include = NULL;
        list_view_change(browser, &query);
    } else {
        browser->leaves = browser->is_in_history;
    }
}

const struct binding list_bindings[] = {
    {.keys = {'j', ARROW_DOWN, WHEEL_DOWN},
     .shown = "j k, arrows",
     .help = "Move down and up. The mouse works too",
     .run = move,
     .motion.lines = 1},
    {.keys = {'k', ARROW_UP, WHEEL_UP}, .run = move, .motion.lines = -1},
    {.keys = {'l', ARROW_RIGHT},
     .shown = "l h, arrows",
     .help = "Open a row; close it, or go to its parent",
     .run = move_right},
    {.keys = {'h', ARROW_LEFT}, .run = move_left},
    {.keys = {KEY_RETURN},
     .shown = "Enter",
     .hint = "what would go",
     .help = "Open or close. In a map, zoom in; in the graph, go there",
     .run = enter},
    {.keys = {PAGE_DOWN, CONTROL('f'), CONTROL('d')},
     .shown = "PgDn PgUp",
     .help = "Move by a page",
     .run = move,
     .motion.pages = 1},
    {.keys = {PAGE_UP, CONTROL('b'), CONTROL('u')}, .run = move, .motion.pages = -1},
    {.keys = {'g', GO_HOME},
     .shown = "g G",
     .help = "First and last row",
     .run = move,
     .motion.lines = -TO_THE_END},
    {.keys = {'G', GO_END}, .run = move, .motion.lines = TO_THE_END},
    {.keys = {'m', ' '},
     .shown = "m, Space",
     .help = "Mark or unmark this row",
     .hint = "mark",
     .run = mark},
    {.keys = {KEY_ESCAPE, KEY_ERASE},
     .shown = "Esc",
     .help = "Back. In the tree, clear the marks and then the filter",
     .hint = "back",
     .run = go_back},
    {.keys = {CLICK}, .run = click},
    {.run = NULL},
};
