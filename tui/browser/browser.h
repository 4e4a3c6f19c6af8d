/* The interactive browser. */
#ifndef TUI_BROWSER_BROWSER_H
#define TUI_BROWSER_BROWSER_H

#include "tui/options.h"

bool browser_run(const struct options *options, struct error *error);

#endif
