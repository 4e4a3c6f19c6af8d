/* All the reasons why a figure could be worked out for a budget, and yet not be what its user
 * means. */
#ifndef MODEL_QUESTIONS_BUDGET_DOUBTS_H
#define MODEL_QUESTIONS_BUDGET_DOUBTS_H

#include "model/questions/budget.h"

/* The message goes on from the budget's text. `measure` is the user's, and `subject` is NULL for
 * the total. */
bool budget_is_sound(const struct budget *budget, const struct comparison *comparison,
                     enum measure measure, const struct selection *subject, struct error *error);

#endif
