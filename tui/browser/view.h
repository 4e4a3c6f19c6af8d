/* Something on the screen. Each kind of view draws itself and answers keys through its class. */
#ifndef TUI_BROWSER_VIEW_H
#define TUI_BROWSER_VIEW_H

#include "model/table/table.h"

struct browser;
struct list_view;
struct view;

typedef void action(struct browser *browser);

/* How far a key moves, so that one action can serve j and k, or n and N. Negative is up or left. */
struct motion {
    int lines, pages, across;
};

enum { TO_THE_END = INT32_MAX };

/* One row of a table of keys. Such tables drive the keys, the help and the hints. */
struct binding {
    int keys[3];
    struct motion motion; /* `run` finds this in `browser->motion` */
    const char *shown;    /* in the help and the manual, if that is more than its first key */
    const char *help;     /* NULL if the row before speaks for it */
    const char *hint;     /* on the last line, where a view asks for it */
    action *run;
    unsigned needs;      /* a part of the query that the view, a list, must take */
    bool needs_list;     /* it works only while rows are shown as a list */
    bool needs_baseline; /* with one build, it gets no hint */
};

/* The row that keys act on. */
struct chosen {
    struct list_view *list;
    row_id row;
};

struct view_class {
    /* Draws all but the last line. */
    void (*draw)(struct browser *browser, struct view *view);
    void (*draw_body)(struct browser *browser, struct view *view); /* if that is frame_draw */
    const struct binding *bindings; /* its own keys, up to one with no action */
    const struct binding
        *list_bindings; /* a list's keys, if it has those too; its own come first */
    /* If set, the only shared keys that work in it, among the keys that its help lists, in order.
     */
    const char *only_keys;
    /* Takes every other key. If NULL, they go to the browser's keys, and it needs `chosen`. */
    action *other_key;
    struct chosen (*chosen)(struct view *view);
    /* Follows a change in the builds, or in a view below it. If false, it is closed. Optional. */
    bool (*refresh)(struct browser *browser, struct view *view);
    void (*free)(struct view *view);
};

struct view {
    const struct view_class *class;
    const char *name;        /* on its tab */
    const char *hinted_keys; /* the keys to hint at on the last line */
    bool points_at_items;    /* it holds ids of items, which a swap or a reload makes wrong */
};

#endif
