/* Long work on the browser's own thread. It reports to `browser->work.progress`, which draws how
 * far it has come and lets a key cancel it. */
#ifndef TUI_BROWSER_WORK_H
#define TUI_BROWSER_WORK_H

#include "tui/browser/browser.h"

/* An empty label draws nothing. `table`, if given, reports its own filling and sorting. */
void work_begin(struct browser *browser, struct table *table, const char *label,
                enum yielding yielding);

/* Says whether it ran to its end. */
bool work_end(struct browser *browser);

/* Whether the key cancels work that yields to commands. Other keys are about what the work will
 * show, so they wait for it. */
bool work_yields_to(int key);

int64_t milliseconds_now(void);

#endif
