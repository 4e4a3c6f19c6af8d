/* Turns a first-mark graph's ceiling for a setting into an estimate.
 *
 * What starts early, as EventSource does, is the first to mark much that other code needs too, so
 * its ceiling is several times too high. This keeps what shows signs of having other users. */
#ifndef MODEL_ADVICE_FIRST_MARK_H
#define MODEL_ADVICE_FIRST_MARK_H

#include "model/graph/savings.h"

/* `savings` has just taken the removal out, and takes less out after this. */
void first_mark_narrow(struct savings *savings, const struct build *build,
                       const struct removal *removal);

#endif
