/* Which function each part of a binary's unwind tables describes. */
#ifndef LOADERS_IMAGES_UNWIND_H
#define LOADERS_IMAGES_UNWIND_H

#include "loaders/images/image.h"

/* Fills the image's `unwinding` from whichever tables it has, which must have been fetched. A table
 * that does not parse to its end adds nothing, and its name is passed to `note_damage`, if given.
 */
void unwind_read(struct image *image, void (*note_damage)(struct build *build, const char *table));

/* In an ELF file, adds a symbol for each unwind record, with its function's name, as bloaty does.
 */
void unwind_add_symbols(struct image *image);

#endif
