/* The layer that joins an mstat to its executable, so that its items cover every byte of the file.
 */
#ifndef LOADERS_LAYERS_EXECUTABLE_H
#define LOADERS_LAYERS_EXECUTABLE_H

#include "loaders/bytes/file.h"
#include "model/build/build.h"

/* Sets the binary's size, and adds the items of both ways to count it, as far as there are symbols.
 * A binary that cannot be the mstat's adds none. */
bool executable_add(struct build *build, const struct file *file, struct error *error);

/* For a build that has its costs from that file. */
bool executable_add_twins(struct build *build, const struct file *file, struct error *error);

#endif
