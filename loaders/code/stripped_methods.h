/* Where an mstat's methods are in an executable that has no symbols. The compiler lists them in the
 * order that it lays them out, and each has unwind data that says where it starts. */
#ifndef LOADERS_CODE_STRIPPED_METHODS_H
#define LOADERS_CODE_STRIPPED_METHODS_H

#include "loaders/images/image.h"

/* Each item's address, or 0; the caller frees them. NULL unless the methods and the unwind data
 * account for one another exactly. */
uint64_t *stripped_methods_place(struct image *image, const struct build *build);

#endif
