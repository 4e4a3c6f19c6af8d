/* A method's machine code as a listing, with names for what it refers to. */
#ifndef LOADERS_CODE_DISASSEMBLY_H
#define LOADERS_CODE_DISASSEMBLY_H

#include "loaders/code/labels.h"
#include "model/build/code.h"

/* The listing has its bytes and its address. */
void disassembly_fill(const struct code_image *code, const struct build *build, item_id item,
                      enum wording wording, struct listing *listing);

#endif
