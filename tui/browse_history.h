/* The browser's keys for a series of builds. */
#ifndef TUI_BROWSE_HISTORY_H
#define TUI_BROWSE_HISTORY_H

#include "tui/browser/browser.h"

/* Shows the history that the options ask for, of `subject` if that is given, and starts to fill it.
 */
void history_open(struct browser *browser, const char *subject);

#endif
