/* Questions and pages that take over the keyboard until they are answered or closed. */
#ifndef TUI_BROWSER_DIALOG_H
#define TUI_BROWSER_DIALOG_H

#include "tui/browser/state.h"

struct prompt {
    const char *label;
    struct text *text; /* edited in place, from what it holds */
    const char *hint;  /* at the right, if there is room */
    /* Both optional. `changed` is also called when a job has ended, and must finish it. */
    void (*changed)(struct browser *browser, struct prompt *prompt, bool job_has_ended);
    void (*tab)(struct prompt *prompt);
};

/* Each of these is false if the user backs out. */
bool dialog_ask(struct browser *browser, struct prompt *prompt);
bool dialog_confirm(struct browser *browser, const char *question);

struct menu_item {
    const char *name, *summary;
};

struct menu {
    const char *title;
    const struct menu_item *items;
    size_t count, chosen;
    int key; /* the one that opened it, which steps through it */
};

bool dialog_choose(struct browser *browser, struct menu *menu);

/* Shows escaped lines, each a label, a tab and a value, or else a heading. */
void dialog_page(struct browser *browser, const char *title, struct bytes page);

#endif
