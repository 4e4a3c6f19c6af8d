/* What could make a Native AOT program or a bundle smaller, largest first. Each row has an estimate
 * of the bytes that it would lose, the line to write or remove, and what the program loses. */
#ifndef MODEL_ADVICE_ADVICE_H
#define MODEL_ADVICE_ADVICE_H

#include "model/base/phrase.h"
#include "model/table/table.h"

/* Fails, with the reason, for a build that no advice is known for. */
bool advice_possible(const struct build *build, struct error *error);

/* For the comparison's newer build. `own` is optional. NULL too if cancelled. */
struct table *advice_new(const struct comparison *comparison, const char *own,
                         struct progress *progress, struct error *error);

/* The row with that name, or the only one that has it in its name. NO_ROW on failure. */
row_id advice_find(struct table *advice, const char *name, struct error *error);

/* Adds what that row takes out. */
bool advice_select(struct table *advice, const char *name, struct removal *removal,
                   struct error *error);

/* A row's name and figure. */
void advice_write_sentence(struct table *advice, row_id row, struct phrase *phrase);

/* What the settings would save together, and the costliest thing in the code. It needs a row. */
void advice_write_lead(struct table *advice, struct phrase *phrase);

#endif
