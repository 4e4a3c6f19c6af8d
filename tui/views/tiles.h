/* A row's children as tiles: where each lies, and how it is drawn. */
#ifndef TUI_VIEWS_TILES_H
#define TUI_VIEWS_TILES_H

#include "tui/browser/browser.h"

enum { MOST_TILES = 200 };

struct tiling {
    struct table *table;
    bool maps_size; /* in place of change */
    size_t count;
    row_id rows[MOST_TILES + 1]; /* NO_ROW stands for all that are too small for a label */
    struct rectangle tiles[MOST_TILES + 1];
    uint32_t small_count;
};

struct tiling tiles_lay_out(struct table *table, row_id parent, bool maps_size,
                            struct rectangle area);

/* A tile that has room shows its own children. */
void tiles_draw(struct browser *browser, const struct tiling *tiling, row_id chosen);

#endif
