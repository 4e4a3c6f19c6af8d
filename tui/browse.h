/* The interactive browser. */
#ifndef TUI_BROWSE_H
#define TUI_BROWSE_H

#include "tui/commands/options.h"

bool browser_run(const struct options *options, struct error *error);

struct browser;

/* Browses two builds of a history, or one, on the same terminal, until the user goes back. */
void browser_visit(struct browser *from, const char *baseline, const char *build,
                   enum measure measure);

#endif
