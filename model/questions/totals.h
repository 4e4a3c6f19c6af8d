/* The whole sizes of a comparison's builds. */
#ifndef MODEL_QUESTIONS_TOTALS_H
#define MODEL_QUESTIONS_TOTALS_H

#include "model/questions/question.h"

/* The first row is the comparison's own. If that is of executables, the mstats' sizes follow; if of
 * bundles, their debug files do.
 * The labels are constants. */
struct table *totals_answer(const struct asking *asking, struct error *error);

#endif
