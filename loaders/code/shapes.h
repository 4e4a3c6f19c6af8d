/* An instruction's shape: its text with a word for each register and number. */
#ifndef LOADERS_CODE_SHAPES_H
#define LOADERS_CODE_SHAPES_H

#include "loaders/code/decoder.h"

void shape_write(struct bytes operands, struct text *text);

/* It leaves out the place that the instruction refers to. `scratch` is left as it was. */
uint64_t shape_key(const struct decoded *decoded, struct text *scratch);

#endif
