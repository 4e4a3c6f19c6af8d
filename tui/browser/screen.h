/* Draws the view that is on top, and below it a message or the hints. */
#ifndef TUI_BROWSER_SCREEN_H
#define TUI_BROWSER_SCREEN_H

#include "tui/browser/browser.h"

/* Drawing sends nothing to the terminal, so that a dialog can add to it. Showing does both. */
void screen_draw(struct browser *browser);
void screen_show(struct browser *browser);

/* Shows long work on the last line, and sends only that. */
void screen_draw_work(struct browser *browser);

/* Draws path:line at the right edge, as much of its path as has room after `start`. */
void screen_write_source(const struct terminal *terminal, struct point start, unsigned style,
                         struct bytes source);

/* Draws text over as many lines as it needs, up to `most`. Returns how many; with a negative `y`,
 * it only counts them. */
int screen_write_wrapped(const struct terminal *terminal, int y, int most, unsigned style,
                         struct bytes text);

#endif
