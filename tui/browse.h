/* The interactive browser. */
#ifndef TUI_BROWSE_H
#define TUI_BROWSE_H

#include "tui/commands/options.h"

bool browser_run(const struct options *options, struct error *error);

#endif
