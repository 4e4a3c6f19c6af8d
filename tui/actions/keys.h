/* The keys that all views of rows share, and where each key goes. */
#ifndef TUI_ACTIONS_KEYS_H
#define TUI_ACTIONS_KEYS_H

#include "tui/browser/browser.h"

/* The list ends at one with no action. */
extern const struct binding shared_bindings[];

/* Runs the key's binding in the view on top. A key with none may be a question's. */
void keys_dispatch(struct browser *browser, int key);

/* A line for each key: its name, a tab, and what it does. The help has headings too. */
void keys_write_help(struct text *page);

#endif
