/* The views that are always on offer: some questions, and the map. */
#ifndef TUI_VIEWS_TABS_H
#define TUI_VIEWS_TABS_H

#include "tui/browser/browser.h"

struct tabs {
    uint32_t count;
    enum question_id at[QUESTIONS]; /* NO_QUESTION is the map */
};

/* The tabs whose questions these builds could answer, and then the map. */
struct tabs tabs_on_offer(const struct comparison *comparison);
const char *tab_name(enum question_id tab);

#endif
