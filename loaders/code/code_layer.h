/* Reads a build's binaries again, for their code. */
#ifndef LOADERS_CODE_CODE_LAYER_H
#define LOADERS_CODE_CODE_LAYER_H

#include "model/build/build.h"

/* If there is none to read, the reader's `problem` says what is needed. */
void code_add(struct build *build);

#endif
