/* The view that shows any question's answer as a list of rows. */
#ifndef TUI_VIEWS_LIST_VIEW_H
#define TUI_VIEWS_LIST_VIEW_H

#include "tui/views/list.h"

extern const struct view_class list_view_class;

/* Takes a resolved ask, and shows its answer. */
bool list_view_open(struct browser *browser, struct ask ask, struct error *error);

/* Shows the answer to one of the browser's keys, about the chosen row if it needs a subject. */
void list_view_ask(struct browser *browser, enum question_id id);

/* Asks the chosen list's question again with another query, loading what that needs. */
void list_view_change(struct browser *browser, const struct query *query);

/* Makes the tree of another session, before the browser takes that. False if a key cancels it. */
bool list_view_try(struct browser *browser, struct session *session);

/* Reads and opens the chosen row, which is a file of a bundle. */
void list_view_read_file(struct browser *browser);

#endif
