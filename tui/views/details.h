/* What there is to say about the chosen row: a few lines under the list, or a whole page. */
#ifndef TUI_VIEWS_DETAILS_H
#define TUI_VIEWS_DETAILS_H

#include "tui/browser/browser.h"

enum { DETAILS_HEIGHT = 3 };

void details_draw(struct browser *browser, int y);

/* Lines of `label`, a tab and a value. Values are escaped. */
void details_write_page(struct browser *browser, struct text *page);

#endif
