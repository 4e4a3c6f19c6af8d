/* Rows of a tree that are no entity, such as "Methods" or a category, as things that can be named.
 */
#ifndef MODEL_TREE_HEADINGS_H
#define MODEL_TREE_HEADINGS_H

#include "model/tree/tree.h"

/* Whether a tree of these builds could have a heading with that name. The baseline may be NULL. */
bool headings_have(const struct build *const builds[SIDES], const struct tree_query *query,
                   const char *name);

/* Adds the items that are under the heading that `selection` is named after. */
bool headings_select(const struct comparison *comparison, const struct tree_query *query,
                     struct selection *selection, struct progress *progress, struct error *error);

#endif
