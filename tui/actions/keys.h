/* The keys that all views of rows share, and where each key goes. */
#ifndef TUI_ACTIONS_KEYS_H
#define TUI_ACTIONS_KEYS_H

#include "tui/browser/browser.h"

/* The list ends at one with no action. */
extern const struct binding shared_bindings[];

/* The key's row of a table, or NULL. */
const struct binding *keys_find(const struct binding *binding, int key);

/* To the view's own keys, or else a question's, or else these. */
void keys_dispatch(struct browser *browser, int key);

/* A line for each key: its name, a tab, and what it does. The help has headings too. */
void keys_write_help(struct text *page);
void keys_write_bindings(const struct binding *binding, struct text *page);

#endif
