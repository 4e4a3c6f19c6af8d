/* A chain as a person would tell it: only the methods and types that someone wrote, each with what
 * it does to the one before, and ending at Main. */
#ifndef MODEL_GRAPH_WHY_STEPS_H
#define MODEL_GRAPH_WHY_STEPS_H

#include "model/table/table.h"

/* Takes a table from why_new. One that is not a chain, or NULL, is returned as it is. */
struct table *why_fold(struct table *why);

bool why_has_own_code(struct table *steps);

/* Writes a folded chain from the program's own code down to its subject, or the largest entry of a
 * region. Of more than `most` steps, it keeps the ends. */
void why_summarise(struct table *why, const char *arrow, uint32_t most, struct text *text);

#endif
