/* Limits on a size or on its growth. */
#ifndef MODEL_QUESTIONS_BUDGET_H
#define MODEL_QUESTIONS_BUDGET_H

#include "model/base/error.h"
#include "model/compare/selection.h"

enum budget_form { BUDGET_CEILING, BUDGET_GROWTH, BUDGET_PERCENT };

struct budget {
    const char *text; /* as the user wrote it */
    const char *name; /* NULL for the total */
    enum budget_form form;
    double amount; /* bytes, or percent */
};

/* Reads [NAME=]LIMIT. The strings go into `arena`. */
bool budget_parse(struct bytes text, struct arena *arena, struct budget *budget,
                  struct error *error);

struct verdict {
    const char *measure; /* what the total was taken from; NULL for a NAME */
    int64_t sizes[SIDES];
    int64_t actual, allowed; /* a size or a growth, as the budget's form has it */
};

static inline bool verdict_is_over(const struct verdict *verdict)
{
    return verdict->actual > verdict->allowed;
}

/* `subject` is what the budget's NAME means. Fails if the builds lack the sizes that it needs. */
bool budget_check(const struct budget *budget, const struct comparison *comparison,
                  const struct selection *subject, struct verdict *verdict, struct error *error);

#endif
