/* The change between two builds, ranked by what brought it in. See trace.h for the rule.
 *
 * A cause is an edit, reflection, a root, a resource, or a change of inputs. Its children are the
 * methods and types that it leads to, and so on down; an input's are the calls that start in it.
 * What no edge explains has rows of its own, so the top rows sum to the whole change.
 *
 * A call's row names as many calls as make up 85% of it, up to three. A part of an edit becomes
 * a top row if it is 85% of that edit. So do the parts of a method that was there before, and
 * any use of reflection, unless what they share is over a quarter of the whole. Among more than
 * seven causes, the edits under 1% of all that moved are gathered in one row. */
#ifndef MODEL_CAUSES_CAUSES_H
#define MODEL_CAUSES_CAUSES_H

#include "model/base/phrase.h"
#include "model/causes/cause_rows.h"
#include "model/table/table.h"
#include "model/tree/filter.h"

/* It needs a baseline, and a graph for the newer build.
 * `own` (an expression on assembly names) and `scope` are optional. NULL too if cancelled. */
struct table *causes_new(const struct comparison *comparison, const char *own,
                         const struct filter *filter, const struct selection *scope,
                         struct progress *progress, struct error *error);

/* The largest cause in the direction of the whole change, or NO_ROW. */
row_id causes_largest(struct table *causes);

/* Adds a column that follows each cause on down its largest steps. */
void causes_add_chain_column(struct table *causes);

/* Writes up to `most` of the steps that a row leads to, each after `arrow`. */
void causes_write_steps(struct table *causes, row_id row, const char *arrow, uint32_t most,
                        struct text *text);

bool causes_is_call(const struct table *causes, row_id row);

#endif
