/* Reconciles an mstat with its executable where there are no symbols to go by. The figures are the
 * binary's own section sizes, less what the mstat puts in them. */
#ifndef LOADERS_EXECUTABLE_BY_SECTIONS_H
#define LOADERS_EXECUTABLE_BY_SECTIONS_H

#include "loaders/images/image.h"

/* False if the sections cannot hold what the mstat lists. */
bool by_sections_fits(const struct build *build, const struct image *image);

/* Adds the bytes that the mstat lacks. */
void by_sections_add(struct build *build, const struct image *image);

#endif
