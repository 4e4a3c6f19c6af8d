/* A history on the screen: its chart, and its builds or what grew in them. */
#ifndef TUI_VIEWS_HISTORY_VIEW_H
#define TUI_VIEWS_HISTORY_VIEW_H

#include "tui/session/history.h"
#include "tui/views/list.h"

enum history_tab { TAB_BUILDS, TAB_GROWTH, HISTORY_TABS };

struct history_view {
    struct view view;
    struct history history;
    struct list_view lists[HISTORY_TABS];
    enum history_tab tab;
    uint32_t version; /* of the history, when the lists were made */
};

/* These are for its class. The browser's job may be filling the history meanwhile. */
void history_view_draw(struct browser *browser, struct view *shown);
bool history_view_refresh(struct browser *browser, struct view *shown);
struct chosen history_view_chosen(struct view *shown);
void history_view_free(struct view *shown);

#endif
