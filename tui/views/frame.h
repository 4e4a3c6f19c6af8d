/* What surrounds any view of rows: the header above, and the details of the chosen row below. */
#ifndef TUI_VIEWS_FRAME_H
#define TUI_VIEWS_FRAME_H

#include "tui/browser/browser.h"

/* Sets `browser->body` to the room that is left between them, for the view's `draw_body`. */
void frame_draw(struct browser *browser, struct view *view);

#endif
