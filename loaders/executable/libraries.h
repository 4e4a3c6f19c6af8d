/* Sorts a program's C and C++ symbols into the libraries that they came from. */
#ifndef LOADERS_EXECUTABLE_LIBRARIES_H
#define LOADERS_EXECUTABLE_LIBRARIES_H

#include "loaders/executable/program.h"

/* Gives each such object an item below its library, and the build the links between those. The
 * objects must have been linked. */
void libraries_add(struct program *program);

#endif
