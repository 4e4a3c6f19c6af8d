/* Draws the lines of a list, under a line of column titles. */
#ifndef TUI_VIEWS_ROWS_H
#define TUI_VIEWS_ROWS_H

#include "tui/browser/browser.h"

void rows_draw(struct browser *browser, struct view *view);

/* Red for more, green for less; plain with one build. */
unsigned rows_change_style(const struct table *table, row_id row);

#endif
