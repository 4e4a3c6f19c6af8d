/* The change between two builds, ranked by what brought it in. See blame.h for the rule.
 *
 * A cause's children are the methods and types that it leads to, and so on down. What no edge
 * explains has rows of its own, so the top rows sum to the whole change. */
#ifndef MODEL_GRAPH_CAUSES_H
#define MODEL_GRAPH_CAUSES_H

#include "model/base/error.h"
#include "model/table/table.h"

/* `own` (an expression on assembly names) and `scope` are optional. */
struct table *causes_new(const struct comparison *comparison, const char *own,
                         const struct selection *scope, struct error *error);

/* The child with the largest change in the row's direction, or NO_ROW. */
row_id causes_leads_to(struct table *causes, row_id row);

/* The largest cause in the direction of the whole change, or NO_ROW. */
row_id causes_largest(struct table *causes);

/* Validator.IsName -> Regex.IsMatch */
void causes_write_summary(struct table *causes, row_id row, const char *arrow, struct text *text);

#endif
