/* What the tree shows of two builds. */
#ifndef TUI_VIEWS_OVERLAY_H
#define TUI_VIEWS_OVERLAY_H

#include "tui/browser/browser.h"

struct overlay {
    const char *name, *summary;
    enum change only;
    bool all;
    enum side alone; /* SIDES for both builds */
};

/* The list ends at one with no name. */
extern const struct overlay overlays[];

const struct overlay *overlay_of(const struct browser *browser, const struct tree_query *query);

#endif
