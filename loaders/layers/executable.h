/* Reconciles an mstat with its executable, so that the two together cover every byte of the file.
 * The figures are the binary's own section sizes, less what the mstat puts in them. */
#ifndef LOADERS_LAYERS_EXECUTABLE_H
#define LOADERS_LAYERS_EXECUTABLE_H

#include "loaders/bytes/file.h"
#include "model/build/build.h"

/* Adds the bytes that the mstat lacks, and sets the binary's size. A binary that cannot be the
 * mstat's changes nothing. */
bool executable_add(struct build *build, const struct file *file, struct error *error);

#endif
