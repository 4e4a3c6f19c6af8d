/* Which instructions two listings have in common.
 *
 * An address, a branch's distance or a virtual method's slot that only moved is no change. A
 * slot in a generic dictionary, or a thread static's offset, is one. */
#ifndef MODEL_CODE_DIFF_H
#define MODEL_CODE_DIFF_H

#include "model/build/code.h"
#include "model/compare/comparison.h"

#define UNMATCHED UINT32_MAX

/* A zeroed one is empty, and using it again is quicker than starting another. */
struct diff {
    VECTOR(uint32_t) twins[SIDES]; /* by instruction: its index on the other side, or UNMATCHED */
    VECTOR(int32_t) trace;
};

/* By their keys. */
void diff_match(struct diff *diff, const struct listing listings[SIDES]);

/* Parts the branches that no longer lead to the same place. */
void diff_check_branches(struct diff *diff, const struct listing listings[SIDES]);

void diff_free(struct diff *diff);

#endif
