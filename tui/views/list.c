#include "tui/views/list.h"

#include "model/table/row_path.h"

bool list_can_open(const struct list_view *list, row_id id)
{
    const struct row *row = table_row(list->table, id);
    return row->inner == LISTED || row->flags & ROW_UNREAD ||
           (row->visibility != LISTED && row->inner != ABSENT);
}

/* Side by side, an added line shares the screen line of the removed one; this gives that row. */
static row_id line_holder(const struct list_view *list, row_id row)
{
    row_id other = list->is_side_by_side && list->table->class->beside && row != NO_ROW &&
                           table_row(list->table, row)->side == AFTER
                       ? list->table->class->beside(list->table, row)
                       : NO_ROW;
    return other == NO_ROW ? row : other;
}

static bool add_line(void *context, struct visit visit)
{
    struct list_view *list = context;
    if (line_holder(list, visit.row) == visit.row)
        VECTOR_PUSH(list->lines, visit.row);
    return true;
}

void list_find_lines(struct list_view *list, row_id row)
{
    row = line_holder(list, row);
    list->lines.count = 0;
    table_walk(list->table, ROOT_ROW,
               (struct extent){.depth = NO_DEPTH_LIMIT, .states = &list->states}, add_line, list);
    for (list->cursor = 0; row != NO_ROW; row = table_row(list->table, row)->parent) {
        for (uint32_t line = 0; line < list->lines.count; line++) {
            if (list->lines.at[line] == row) {
                list->cursor = line;
                return;
            }
        }
    }
}

void list_set_open(struct list_view *list, row_id row, bool open)
{
    unsigned others = row_state(&list->states, row) & ~(unsigned)(STATE_OPEN | STATE_CLOSED);
    row_state_set(&list->states, row, others | (open ? STATE_OPEN : STATE_CLOSED));
}

void list_add_state(struct list_view *list, row_id row, enum row_state state)
{
    row_state_set(&list->states, row, row_state(&list->states, row) | state);
}

void list_reveal(struct list_view *list, row_id row)
{
    for (row_id id = row; id != NO_ROW; id = table_row(list->table, id)->parent) {
        list_add_state(list, id, STATE_REVEALED);
        if (id != row)
            list_set_open(list, id, true);
    }
    list_find_lines(list, row);
}

/* Gives `fresh` the states of the same rows in `old`, and returns the row for its cursor. */
static row_id carry_over(const struct list_view *old, struct list_view *fresh, row_id cursor)
{
    row_path path = {0};
    bool exact = false;
    for (row_id row = 0; row < old->states.count; row++) {
        /* A row that was revealed only for a search is hidden again once the cursor has left it. */
        unsigned state = row_state(&old->states, row) & ~(unsigned)STATE_REVEALED;
        if (!state)
            continue;
        row_path_of(old->table, row, &path);
        row_id twin = row_path_follow(fresh->table, &path, &exact);
        if (exact)
            row_state_set(&fresh->states, twin, state);
    }
    row_path_of(old->table, list_row(old), &path);
    row_id twin = row_path_follow(fresh->table, &path, &exact);
    free(path.at);
    bool was_found = exact && table_row(old->table, list_row(old))->visibility != LISTED;
    for (row_id row = twin; was_found && row != NO_ROW; row = table_row(fresh->table, row)->parent)
        list_add_state(fresh, row, STATE_REVEALED);
    return twin != ROOT_ROW || exact ? twin : cursor;
}

/* A first row that is only a heading is passed over. */
static row_id first_choice(struct table *table)
{
    row_id row = table_first_child(table, ROOT_ROW);
    bool is_heading = row != NO_ROW && table_row(table, row)->label &&
                      table_row(table, row)->kind != KIND_CAUSE &&
                      table_row(table, row)->flags & ROW_STARTS_OPEN;
    return is_heading && table_first_child(table, row) != NO_ROW ? table_first_child(table, row)
                                                                 : row;
}

/* Takes the table, which must have a row to show. False if cancelled. */
static bool show(struct list_view *list, struct table *table, struct progress *progress)
{
    struct list_view fresh = {.table = table};
    fresh.table->progress = progress;
    list_set_open(&fresh, ROOT_ROW, true);
    row_id cursor = first_choice(fresh.table);
    if (list->table)
        cursor = carry_over(list, &fresh, cursor);
    bool is_whole = !progress_cancelled(progress);
    table_free(is_whole ? list->table : fresh.table);
    free(is_whole ? list->states.at : fresh.states.at);
    if (!is_whole)
        return false;
    list->table = fresh.table;
    list->hits.count = 0;
    list->states = fresh.states;
    list->table->progress = NULL;
    list_find_lines(list, cursor);
    return true;
}

bool list_answer(struct browser *browser, struct list_view *list, struct ask *ask,
                 struct error *error)
{
    struct progress *progress = &browser->work.progress;
    struct table *table = ask_answer(ask, browser->comparison, progress, error).table;
    return table && show(list, table, progress);
}

uint32_t list_remove_marked(const struct list_view *list, struct removal *removal)
{
    uint32_t count = 0;
    for (row_id row = 0; row < list->states.count; row++) {
        if (!list_is_marked(list, row))
            continue;
        struct removal one = {0};
        table_remove(list->table, row, &one);
        removal_merge(removal, &one);
        removal_free(&one);
        count++;
    }
    return count;
}

void list_release(struct list_view *list)
{
    table_free(list->table);
    ask_free(&list->ask);
    free(list->states.at);
    free(list->lines.at);
    free(list->hits.at);
    text_free(&list->sought);
}

bool list_clear_marks(struct list_view *list)
{
    bool had_marks = false;
    for (row_id row = 0; row < list->states.count; row++) {
        had_marks |= list_is_marked(list, row);
        list->states.at[row] &= (uint8_t)~STATE_MARKED;
    }
    return had_marks;
}
