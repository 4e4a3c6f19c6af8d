/* Chooses and publishes the commits of a history. */
#ifndef TUI_PUBLISH_COMMITS_H
#define TUI_PUBLISH_COMMITS_H

#include "model/history/series.h"
#include "tui/publish/workshop.h"

/* Adds a step for `base`, and for the first-parent commits from there to HEAD. Of many it takes a
 * few, and then those that narrow the largest jump to one commit. One that does not build is a gap.
 */
bool commits_publish(struct workshop *workshop, const char *base, enum measure measure,
                     step_list *steps, struct errand errand);

#endif
