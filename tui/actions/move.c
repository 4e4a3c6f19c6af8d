#include "tui/actions/actions.h"
#include "tui/browser/map.h"

static void move_by(struct browser *browser, int64_t count)
{
    struct view *view = browser_view(browser);
    int64_t line = (int64_t)view->cursor + count;
    view->cursor = line < 0                    ? 0
                   : line >= view->lines.count ? view->lines.count - 1
                                               : (uint32_t)line;
}

/* True if the view is a map, which then takes the move. */
static bool moves_in_map(struct browser *browser, int x, int y)
{
    struct view *view = browser_view(browser);
    row_id tile = view_is_map(view) ? map_neighbour(browser, (struct point){x, y}) : NO_ROW;
    if (tile != NO_ROW)
        view->tile = tile;
    return view_is_map(view);
}

void move_down(struct browser *browser)
{
    if (!moves_in_map(browser, 0, 1))
        move_by(browser, 1);
}

void move_up(struct browser *browser)
{
    if (!moves_in_map(browser, 0, -1))
        move_by(browser, -1);
}

void move_page_down(struct browser *browser)
{
    move_by(browser, browser->body.height - 1);
    browser_view(browser)->top += (uint32_t)browser->body.height - 1;
}

void move_page_up(struct browser *browser)
{
    struct view *view = browser_view(browser);
    uint32_t page = (uint32_t)browser->body.height - 1;
    move_by(browser, -(int64_t)page);
    view->top -= view->top < page ? view->top : page;
}

void move_home(struct browser *browser)
{
    move_by(browser, -INT32_MAX);
}

void move_end(struct browser *browser)
{
    move_by(browser, INT32_MAX);
}

static void open_row(struct browser *browser)
{
    struct view *view = browser_view(browser);
    row_id row = view_row(view);
    if (table_row(view->table, row)->flags & ROW_CLOSED) {
        builds_open_file(browser);
        return;
    }
    browser_begin_work(browser, "Opening", YIELDS_TO_COMMANDS);
    /* Below a row that only a search reveals, nothing is listed either. */
    EACH_CHILD(child, view->table, row)
        if (table_row(view->table, row)->inner != LISTED &&
            table_row(view->table, row)->visibility != LISTED &&
            table_row(view->table, child)->visibility <= table_row(view->table, row)->visibility)
            table_row(view->table, child)->flags |= ROW_REVEALED;
    if (browser_end_work(browser))
        table_row(view->table, row)->flags |= ROW_OPEN;
    view_refresh(view, row);
}

static void close_row(struct view *view)
{
    table_row(view->table, view_row(view))->flags &= (uint16_t)~ROW_OPEN;
    view_refresh(view, view_row(view));
}

void move_right(struct browser *browser)
{
    struct view *view = browser_view(browser);
    if (moves_in_map(browser, 1, 0))
        return;
    if (view_is_open(view, view->cursor))
        move_by(browser, 1);
    else if (view_can_open(view, view_row(view)))
        open_row(browser);
}

void move_left(struct browser *browser)
{
    struct view *view = browser_view(browser);
    if (moves_in_map(browser, -1, 0) || view_row(view) == ROOT_ROW)
        return;
    row_id parent = table_row(view->table, view_row(view))->parent;
    if (view_is_open(view, view->cursor))
        close_row(view);
    else if (parent != ROOT_ROW || !view->table->headless)
        while (view_row(view) != parent)
            view->cursor--;
}

static void zoom_in(struct browser *browser)
{
    struct view *view = browser_view(browser);
    row_id tile = map_first_tile(view, view->tile);
    if (tile != NO_ROW)
        view->tile = tile;
    else if (table_row(view->table, view->tile)->flags & ROW_CLOSED)
        builds_open_file(browser);
    else
        browser_say(browser, "This has no parts to zoom into.");
}

void move_enter(struct browser *browser)
{
    struct view *view = browser_view(browser);
    row_id row = view_row(view);
    bool is_node = table_row(view->table, row)->node != NO_NODE && row != ROOT_ROW;
    if (view_is_map(view))
        zoom_in(browser);
    else if (is_node && (view->class->place == IN_WALKER ||
                         (view->class->place == IN_WHY && !view_can_open(view, row))))
        ask_neighbours(browser);
    else if (is_node && view->table->ranking)
        ask_savings(browser);
    else if (view_is_open(view, view->cursor) && row != ROOT_ROW)
        close_row(view);
    else if (view_can_open(view, row))
        open_row(browser);
}

static bool clear_marks(struct table *table)
{
    bool had_marks = false;
    for (row_id row = 0; row < table->rows.count; row++) {
        had_marks |= (table_row(table, row)->flags & ROW_MARKED) != 0;
        table_row(table, row)->flags &= (uint16_t)~ROW_MARKED;
    }
    return had_marks;
}

void move_back(struct browser *browser)
{
    struct view *view = browser_view(browser);
    if (view_is_map(view)) {
        const struct row *tile = table_row(view->table, view->tile);
        view->tile = tile->depth > view->map_depth ? tile->parent : NO_ROW;
    } else if (browser->views.count > 1) {
        browser_pop_to(browser, browser->views.count - 1);
    } else if (clear_marks(view->table)) {
        browser_say(browser, "Marks cleared.");
    } else if (browser->filter.size) {
        browser->filter.size = 0;
        browser_remake(browser);
    }
}

void move_to_click(struct browser *browser)
{
    struct view *view = browser_view(browser);
    struct point click = browser->terminal.click;
    row_id before = view_row(view);
    int line = click.y - browser->body.top - 1;
    if (view_is_map(view)) {
        row_id tile = map_tile_at(browser, click);
        if (tile == NO_ROW)
            return;
        view->tile = tile;
    } else if (line >= 0 && line < browser->body.height - 1 &&
               view->top + (uint32_t)line < view->lines.count) {
        view->cursor = view->top + (uint32_t)line;
    } else {
        return;
    }
    if (view_row(view) == before)
        move_enter(browser);
}

void move_mark(struct browser *browser)
{
    struct view *view = browser_view(browser);
    table_row(view->table, view_row(view))->flags ^= ROW_MARKED;
    move_by(browser, 1);
}

/* The map is of the row's parts, or of its siblings if it has none. */
void toggle_map(struct browser *browser)
{
    struct view *view = browser_view(browser);
    row_id row = view_row(view);
    if (view_is_map(view)) {
        view->tile = NO_ROW;
        view_reveal(view, row);
        return;
    }
    view->maps_size = view->table->measure->type != COLUMN_CHANGE;
    view->tile = map_first_tile(view, row);
    if (view->tile == NO_ROW && row != ROOT_ROW &&
        map_first_tile(view, table_row(view->table, row)->parent) != NO_ROW)
        view->tile = row;
    if (view->tile == NO_ROW)
        browser_say(browser, "There are no bytes here to draw.");
    else
        view->map_depth = table_row(view->table, view->tile)->depth;
}

void toggle_map_area(struct browser *browser)
{
    struct view *view = browser_view(browser);
    if (view->class == &tree_view && view->table->measure->type == COLUMN_CHANGE)
        view->maps_size = !view->maps_size;
    else
        browser_say(browser, "Only the tree of two builds has both a size and a change.");
}
