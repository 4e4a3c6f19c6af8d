/* One table drives the keys, the help page and the hints on the last line. */
#ifndef TUI_BROWSER_KEYS_H
#define TUI_BROWSER_KEYS_H

#include "tui/browser/state.h"

struct binding {
    int keys[3];
    const char *shown; /* in the help and the manual; NULL if the row before speaks for it */
    const char *help;
    const char *hint; /* on the last line; optional */
    unsigned hinted;  /* the places where it is hinted */
    unsigned places;  /* where it works */
    action *run;
};

/* The list ends at one with no action. */
extern const struct binding bindings[];

void keys_dispatch(struct browser *browser, int key);
void keys_draw_hints(const struct browser *browser, int y);

#endif
