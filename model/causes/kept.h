/* One build, split by what keeps it: see model/graph/keepers.h.
 *
 * The top rows are the program's own methods, its roots and resources, what several of those need,
 * and the floor that any program has. A method opens into its calls, and each row on down through
 * what it alone keeps. The top rows sum to the total. */
#ifndef MODEL_CAUSES_KEPT_H
#define MODEL_CAUSES_KEPT_H

#include "model/tree/filter.h"

#include "model/table/table.h"

/* The graph needs its targets. `own` and `scope` are optional. NULL too if cancelled. */
struct table *kept_new(const struct comparison *comparison, const char *own,
                       const struct filter *filter, const struct selection *scope,
                       struct progress *progress, struct error *error);

#endif
