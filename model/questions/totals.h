/* The whole sizes of a comparison's builds. */
#ifndef MODEL_QUESTIONS_TOTALS_H
#define MODEL_QUESTIONS_TOTALS_H

#include "model/table/table.h"

/* A row for each way of measuring them. The executable's size is first, if every build has one.
 * The labels are constants. */
struct table *totals_new(const struct comparison *comparison);

#endif
