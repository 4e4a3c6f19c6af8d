/* The separate file that has a binary's symbols. */
#ifndef LOADERS_IMAGES_DEBUG_FILE_H
#define LOADERS_IMAGES_DEBUG_FILE_H

#include "loaders/images/image.h"

struct debug_file {
    const char *name; /* NULL if there is none */
    struct image image;
};

/* Opens the one that the user named, or else the first of `paths` (up to a NULL) that exists.
 * Nearly all of such a file is DWARF, so nothing is read until image_need asks for it. */
bool debug_file_open(const struct image *binary, const char *const *paths, struct debug_file *debug,
                     struct error *error);

/* Fails if it is from another build and the user named it; if not named, that is only a note. */
bool debug_file_judge(const struct image *binary, const struct debug_file *debug, bool matches,
                      struct error *error);

/* What was read of it stays, with the binary's names. */
void debug_file_close(const struct image *binary, struct debug_file *debug);

#endif
