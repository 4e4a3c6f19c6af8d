/* The browser for a series of builds. */
#ifndef TUI_BROWSE_HISTORY_H
#define TUI_BROWSE_HISTORY_H

#include "tui/commands/options.h"

bool history_browse(const struct options *options, struct error *error);

#endif
