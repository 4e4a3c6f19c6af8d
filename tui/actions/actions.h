/* What the keys that all views of rows share do. Each says what went wrong on the last line. */
#ifndef TUI_ACTIONS_ACTIONS_H
#define TUI_ACTIONS_ACTIONS_H

#include "tui/views/list_view.h"

/* find.c */
action find_as_typed, find_again, find_list_hits, find_change;

/* arrange.c */
action arrange_filter, arrange_sort, arrange_grouping, arrange_overlay, arrange_units,
    arrange_savings, arrange_steps, arrange_own;

/* follow.c */
action follow_without, follow_to_tree, follow_to_editor, follow_through_history, follow_to_tab;

/* try.c */
action try_settings;

/* share.c */
action share_export, share_copy;

/* builds.c */
action builds_swap, builds_switch_measure, builds_reload;

#endif
