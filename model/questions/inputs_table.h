/* The runtime, packages, roots and settings that differ between two builds. */
#ifndef MODEL_QUESTIONS_INPUTS_TABLE_H
#define MODEL_QUESTIONS_INPUTS_TABLE_H

#include "model/table/table.h"

/* A package that changed with another is that one's child. The rows have no sizes. */
struct table *inputs_table_new(const struct comparison *comparison);

#endif
