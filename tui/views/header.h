/* The top of the screen: the builds and their totals, the views, and what to know about this one.
 */
#ifndef TUI_VIEWS_HEADER_H
#define TUI_VIEWS_HEADER_H

#include "tui/browser/browser.h"

/* Returns the first line below it. */
int header_draw(struct browser *browser);

/* Draws one tab, in brackets if it is the current one, and returns the x at which it ends. */
int header_draw_tab(const struct terminal *terminal, int x, const char *name, bool is_current);

/* Draws what the browser's job is doing, if it has one, on the line of the tabs. */
void header_draw_job(const struct browser *browser, int x);

#endif
