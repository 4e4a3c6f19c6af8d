/* The one sentence that a report and the browser begin with. */
#ifndef MODEL_QUESTIONS_LEAD_H
#define MODEL_QUESTIONS_LEAD_H

#include "model/base/phrase.h"
#include "model/questions/question.h"

/* Grew by 394.9 KiB (+5.5%): Sku.IsValid calls Regex.IsMatch (+387.9 KiB)
 * It needs a baseline. With no `causes`, or none among them, it gives only the change. */
void lead_write(const struct comparison *comparison, struct table *causes, struct phrase *phrase);

struct largest {
    struct phrase name; /* empty if there is none */
    int64_t change;
    bool is_cause;
};

/* The largest cause. With none, or with no graph, the largest gain in the tree stands in, or with a
 * `sign` of -1 the largest loss. A caller that has that `tree` already may pass it. */
struct largest lead_find_largest(const struct asking *asking, bool has_graph, struct table *tree,
                                 int sign);

/* Whether any item has changed, even if the total has not. */
bool lead_has_change(const struct comparison *comparison);

#endif
