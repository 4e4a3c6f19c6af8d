/* A list's rows as a treemap of the chosen tile and its siblings. */
#ifndef TUI_VIEWS_TREEMAP_VIEW_H
#define TUI_VIEWS_TREEMAP_VIEW_H

#include "tui/browser/browser.h"

/* Shows the parts of the chosen row, or its siblings if it has none. */
void treemap_view_open(struct browser *browser);
void treemap_view_open_at(struct browser *browser, struct chosen from);

#endif
