/* Draws a view as a list, under a line of column titles. */
#ifndef TUI_BROWSER_ROWS_H
#define TUI_BROWSER_ROWS_H

#include "tui/browser/state.h"

void rows_draw(struct browser *browser);

/* Red for more, green for less; plain with one build. */
unsigned rows_change_style(const struct table *table, row_id row);

#endif
