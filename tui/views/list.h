/* An answer as the user has opened it: which rows are lines on the screen, and where the cursor is.
 * list_view.h puts one on the screen. */
#ifndef TUI_VIEWS_LIST_H
#define TUI_VIEWS_LIST_H

#include "model/table/search.h"
#include "model/table/walk.h"
#include "tui/browser/browser.h"

struct list_view {
    struct view view;
    struct ask ask;
    struct table *table;
    row_states states;
    VECTOR(row_id) lines; /* never empty */
    uint32_t cursor, top;
    row_list hits;        /* of the last search here, until the table changes */
    uint32_t hit;         /* the one that was last gone to */
    struct text sought;   /* what they are hits of */
    bool is_side_by_side; /* a diff's added lines share those of the removed ones */
};

static inline row_id list_row(const struct list_view *list)
{
    return list->lines.at[list->cursor];
}

/* The tree, which is the browser's first view. */
static inline struct list_view *list_first(const struct browser *browser)
{
    return (struct list_view *)browser->views.at[0];
}

/* Answers a resolved ask, and shows that with the same rows open and chosen as before. On failure
 * the list is as it was. Call it between work_begin and work_end. */
bool list_answer(struct browser *browser, struct list_view *list, struct ask *ask,
                 struct error *error);

/* Frees what it holds. */
void list_release(struct list_view *list);

/* Finds the lines again after rows have opened or closed, keeping the cursor on `row`, or on the
 * nearest row above it in the tree. */
void list_find_lines(struct list_view *list, row_id row);

void list_set_open(struct list_view *list, row_id row, bool open);
void list_add_state(struct list_view *list, row_id row, enum row_state state);

/* Opens the way to a row, and chooses it. */
void list_reveal(struct list_view *list, row_id row);

bool list_can_open(const struct list_view *list, row_id row);

/* False if there were none. */
bool list_clear_marks(struct list_view *list);

/* Adds the marked rows, and returns how many they are. */
uint32_t list_remove_marked(const struct list_view *list, struct removal *removal);

/* Whether the line after this one is its child. */
static inline bool list_is_open(const struct list_view *list, uint32_t line)
{
    return line + 1 < list->lines.count &&
           table_row(list->table, list->lines.at[line + 1])->parent == list->lines.at[line];
}

static inline bool list_is_marked(const struct list_view *list, row_id row)
{
    return row_state(&list->states, row) & STATE_MARKED;
}

#endif
