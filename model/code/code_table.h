/* The code of some methods, as lines: each one's source line, IL and machine code. For two builds,
 * what changed in them. */
#ifndef MODEL_CODE_CODE_TABLE_H
#define MODEL_CODE_CODE_TABLE_H

#include "model/table/table.h"

/* Without `is_whole`, a diff has only its changes and the lines near them. If there is no code to
 * show, `error` says what is needed. */
struct table *code_table_new(const struct comparison *comparison, const struct selection *subject,
                             bool is_whole, struct error *error);

/* The size of the machine code of a pair's item on that side; 0 if it has none. */
uint32_t code_size(const struct comparison *comparison, struct pair pair, enum side side);

void code_add_notes(struct table *table);

/* The first reason that either build gives for having no machine code, or NULL. */
const char *code_problem(const struct comparison *comparison);

#endif
