/* Finds the code that the tables of settings and traps name. */
#ifndef MODEL_ADVICE_NAMED_CODE_H
#define MODEL_ADVICE_NAMED_CODE_H

#include "model/build/settings.h"
#include "model/compare/selection.h"

enum { MOST_CODE_LISTS = 32 };

/* Whether a list names that method of that type. */
bool named_code_has(const struct named_code *list, struct bytes owner, struct bytes member);

/* Adds each list's items to the selection with its index. A list may be NULL. Returns a bit for
 * each whose first code the build has. */
uint32_t named_code_select(const struct build *build, const struct named_code *const *lists,
                           unsigned count, struct selection *selections);

#endif
