#include "tui/browser/view.h"

enum { BROWSING_FLAGS = ROW_OPEN | ROW_REVEALED | ROW_MARKED };

struct view *view_new(const struct view_class *class)
{
    struct view *view = memory_zeroed(1, sizeof *view);
    view->class = class;
    view->tile = NO_ROW;
    return view;
}

void view_free(struct view *view)
{
    table_free(view->table);
    selection_free(&view->subject);
    selection_free(&view->without);
    free(view->lines.at);
    free(view);
}

bool view_can_open(const struct view *view, row_id id)
{
    const struct row *row = table_row(view->table, id);
    return row->inner == LISTED || row->flags & ROW_CLOSED ||
           (row->visibility != LISTED && row->inner != ABSENT);
}

static bool add_line(void *context, struct visit visit)
{
    struct view *view = context;
    VECTOR_PUSH(view->lines, visit.row);
    return true;
}

void view_refresh(struct view *view, row_id row)
{
    view->lines.count = 0;
    table_walk(view->table, ROOT_ROW, (struct extent){NO_DEPTH_LIMIT, 0, true}, add_line, view);
    for (view->cursor = 0; row != NO_ROW; row = table_row(view->table, row)->parent) {
        for (uint32_t line = 0; line < view->lines.count; line++) {
            if (view->lines.at[line] == row) {
                view->cursor = line;
                return;
            }
        }
    }
}

void view_reveal(struct view *view, row_id row)
{
    for (row_id id = row; id != NO_ROW; id = table_row(view->table, id)->parent)
        table_row(view->table, id)->flags |= id == row ? ROW_REVEALED : ROW_REVEALED | ROW_OPEN;
    view_refresh(view, row);
}

/* The row of `table` that has the same keys as `row` has in `old`, or the nearest above it. */
static row_id find_twin(const struct table *old, row_id row, struct table *table, bool *exact)
{
    VECTOR(uint64_t) keys = {0};
    for (; row != ROOT_ROW; row = table_row(old, row)->parent)
        VECTOR_PUSH(keys, table_row(old, row)->key);
    row_id twin = ROOT_ROW;
    for (*exact = true; *exact && keys.count; keys.count--) {
        row_id child = table_first_child(table, twin);
        while (child != NO_ROW && table_row(table, child)->key != VECTOR_LAST(keys))
            child = table_row(table, child)->next;
        *exact = child != NO_ROW;
        twin = *exact ? child : twin;
    }
    free(keys.at);
    return twin;
}

static void carry_flags(const struct table *old, struct table *table)
{
    for (row_id row = 0; row < old->rows.count; row++) {
        uint16_t flags = table_row(old, row)->flags & BROWSING_FLAGS;
        bool exact = false;
        row_id twin = flags ? find_twin(old, row, table, &exact) : NO_ROW;
        /* A row that was revealed only for a search stays hidden once the cursor has left it. */
        if (exact)
            table_row(table, twin)->flags |= flags & (uint16_t)~ROW_REVEALED;
    }
}

bool view_adopt(struct view *view, struct table *table)
{
    struct table *old = view->table;
    table_row(table, ROOT_ROW)->flags |= ROW_OPEN;
    row_id cursor = table_first_child(table, ROOT_ROW);
    /* The walker's first row is only a heading. */
    if (table->endless && cursor != NO_ROW && table_row(table, cursor)->label &&
        table_first_child(table, cursor) != NO_ROW)
        cursor = table_first_child(table, cursor);
    row_id tile = NO_ROW;
    bool exact = false;
    if (old) {
        carry_flags(old, table);
        row_id chosen = view->lines.at[view->cursor];
        row_id twin = find_twin(old, chosen, table, &exact);
        cursor = twin != ROOT_ROW || exact ? twin : cursor;
        bool was_found = exact && table_row(old, chosen)->visibility != LISTED;
        for (row_id row = cursor; was_found && row != NO_ROW; row = table_row(table, row)->parent)
            table_row(table, row)->flags |= ROW_REVEALED;
        if (view_is_map(view))
            tile = find_twin(old, view->tile, table, &exact);
    }
    if (progress_cancelled(table->progress)) {
        table_free(table);
        return false;
    }
    table->progress = NULL;
    view->table = table;
    view->tile = tile == ROOT_ROW ? NO_ROW : tile;
    view_refresh(view, cursor);
    table_free(old);
    return true;
}
