/* The runtime, packages, roots and settings that differ between two builds. */
#ifndef MODEL_QUESTIONS_INPUTS_TABLE_H
#define MODEL_QUESTIONS_INPUTS_TABLE_H

#include "model/questions/question.h"

/* A package that changed with another is that one's child. The rows have no sizes. */
struct table *inputs_table_answer(const struct asking *asking, struct error *error);

#endif
