/* Completes a universal executable: adds its header, and the other processor's bytes, which go to
 * the same owners if there is an mstat for them. */
#ifndef LOADERS_LAYERS_OTHER_SLICE_H
#define LOADERS_LAYERS_OTHER_SLICE_H

#include "loaders/input/origin.h"

/* The build must have its own slice. After this its items add up to the whole file. With no other
 * mstat that fits, the other slice is one row, with a note. It fails only if the executable can no
 * longer be read. */
bool other_slice_add(struct build *build, struct error *error);

#endif
