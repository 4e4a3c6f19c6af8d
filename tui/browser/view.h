/* A table as the user has opened it: which rows are lines on the screen, and where the cursor is.
 */
#ifndef TUI_BROWSER_VIEW_H
#define TUI_BROWSER_VIEW_H

#include "model/base/error.h"
#include "model/table/table.h"

struct browser;
struct view;

/* Where a key applies. */
enum place {
    IN_TREE = 1 << 0,
    IN_CAUSES = 1 << 1,
    IN_WHY = 1 << 2,
    IN_SAVES = 1 << 3,
    IN_WALKER = 1 << 4,
    IN_MAP = 1 << 5,
    IN_LISTS = IN_TREE | IN_CAUSES | IN_WHY | IN_SAVES | IN_WALKER,
    ANYWHERE = IN_LISTS | IN_MAP,
};

struct view_class {
    const char *name;
    enum place place;
    struct table *(*make)(struct browser *browser, const struct view *view, struct error *error);
};

struct view {
    const struct view_class *class;
    struct selection subject, without; /* what it is about, for those that are about something */
    const char *sort;

    struct table *table;
    VECTOR(row_id) lines;
    uint32_t cursor, top;

    /* While it is shown as a map: the chosen tile, and how deep the first tiles were. */
    row_id tile;
    uint32_t map_depth;
    bool maps_size;
};

static inline bool view_is_map(const struct view *view)
{
    return view->tile != NO_ROW;
}

/* The chosen row. A view always has one. */
static inline row_id view_row(const struct view *view)
{
    return view_is_map(view) ? view->tile : view->lines.at[view->cursor];
}

struct view *view_new(const struct view_class *class);
void view_free(struct view *view);

/* Shows a new table in place of the old one, which it frees, with the same rows open and chosen.
 * If the table's progress is cancelled, it frees the new one and returns false. */
bool view_adopt(struct view *view, struct table *table);

/* Lists the lines again after rows have opened, closed or moved, keeping the cursor on `row`, or
 * on the nearest row above it in the tree. */
void view_refresh(struct view *view, row_id row);

/* Opens the way to a row, and chooses it. */
void view_reveal(struct view *view, row_id row);

bool view_can_open(const struct view *view, row_id row);

/* Whether the line after this one is its child. */
static inline bool view_is_open(const struct view *view, uint32_t line)
{
    return line + 1 < view->lines.count &&
           table_row(view->table, view->lines.at[line + 1])->parent == view->lines.at[line];
}

#endif
