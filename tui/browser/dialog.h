/* Prompts and menus, which take over the keyboard until they are answered. */
#ifndef TUI_BROWSER_DIALOG_H
#define TUI_BROWSER_DIALOG_H

#include "tui/browser/browser.h"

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

enum { MENU_SUMMARY_START = 22 }; /* after a short name */

struct menu_item {
    const char *name, *summary;
    const void *value; /* what choosing it gives */
};

struct menu {
    const char *title;
    VECTOR(struct menu_item) items; /* at least one */
    const void *current;            /* the value to start on, if any item has it */
    int key;                        /* the one that opened it, which steps through it */
};

/* Returns the chosen item's value, or NULL if the user backs out. It frees the items. */
const void *dialog_choose(struct browser *browser, struct menu *menu);

#endif
