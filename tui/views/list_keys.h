/* The keys that move about a list. */
#ifndef TUI_VIEWS_LIST_KEYS_H
#define TUI_VIEWS_LIST_KEYS_H

#include "tui/browser/view.h"

extern const struct binding list_bindings[];

#endif
