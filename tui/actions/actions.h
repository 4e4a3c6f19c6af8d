/* What the keys do. Each says what went wrong, if anything did, on the last line. */
#ifndef TUI_ACTIONS_ACTIONS_H
#define TUI_ACTIONS_ACTIONS_H

#include "tui/browser/state.h"

/* move.c */
action move_down, move_up, move_left, move_right, move_enter, move_back, move_page_down,
    move_page_up, move_home, move_end, move_to_click, move_mark, toggle_map, toggle_map_area;

/* find.c */
action find_as_typed, find_next, find_previous, find_next_change, find_previous_change;

/* arrange.c */
action arrange_filter, arrange_sort, arrange_grouping, arrange_overlay, arrange_units,
    arrange_savings;

/* ask.c */
action ask_why, ask_causes, ask_savings, ask_ranking, ask_neighbours, ask_without, jump_to_tree;

/* share.c */
action share_export, share_copy;

/* builds.c */
action builds_swap, builds_reload, builds_open_file;

/* Reads more of the builds on the browser's own thread. No job may be running. */
void builds_complete(struct browser *browser, unsigned wants);

#endif
