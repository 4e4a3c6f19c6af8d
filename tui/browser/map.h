/* Draws a view as a treemap of the chosen tile and its siblings. */
#ifndef TUI_BROWSER_MAP_H
#define TUI_BROWSER_MAP_H

#include "tui/browser/state.h"

void map_draw(struct browser *browser);

/* The largest child that has any area, or NO_ROW. */
row_id map_first_tile(struct view *view, row_id parent);

/* The tile at a point, or next to the chosen one in a direction. NO_ROW if there is none. */
row_id map_tile_at(struct browser *browser, struct point point);
row_id map_neighbour(struct browser *browser, struct point direction);

#endif
