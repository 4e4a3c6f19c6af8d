/* A universal app is compiled once for each processor, so it has two mstats and one executable. */
#ifndef LOADERS_OPEN_UNIVERSAL_APP_H
#define LOADERS_OPEN_UNIVERSAL_APP_H

#include "loaders/input/origin.h"

/* In a pack, the other mstat has this ending, so that the pack opens from the same one as before.
 */
#define OTHER_MSTAT_ENDING ".mstat-slice"

/* If the origin's mstat and executable are of such an app, sets its `processor` and `other`. */
void universal_app_find(struct origin *origin, struct arena *arena);

/* Keeps only the first mstat of each such app. */
void universal_app_drop_others(file_list *mstats, struct arena *arena);

#endif
