/* Finds the methods that the compiler could fold into one, by comparing their code. */
#ifndef LOADERS_EXECUTABLE_TWINS_H
#define LOADERS_EXECUTABLE_TWINS_H

#include "model/build/build.h"

/* Gives a build that has costs its twins. `contents` is the file that its items' offsets are in. */
void twins_find(struct build *build, struct bytes contents);

#endif
