/* A page of plain text that scrolls, such as the help. */
#ifndef TUI_VIEWS_TEXT_VIEW_H
#define TUI_VIEWS_TEXT_VIEW_H

#include "tui/browser/browser.h"

/* Shows escaped lines, each a label, a tab and a value, or else a heading. It takes the text. */
void text_view_open(struct browser *browser, const char *title, struct text page);

#endif
