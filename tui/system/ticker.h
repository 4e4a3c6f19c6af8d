/* Tells a terminal how a command is getting on, once it has run for a second. */
#ifndef TUI_SYSTEM_TICKER_H
#define TUI_SYSTEM_TICKER_H

#include "model/base/progress.h"

/* It does nothing unless standard error is a terminal. */
void ticker_start(void);

/* Begins a stage, and returns where that is to report. */
struct progress *ticker_stage(const char *activity);

/* Begins a stage that takes minutes. A log is told of it too, in a line of its own. The words may
 * have untrusted names in them. */
void ticker_announce(const char *activity);

/* Clears its line, before anything else is written there. */
void ticker_stop(void);

#endif
