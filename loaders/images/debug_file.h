/* The separate file that has a binary's symbols. */
#ifndef LOADERS_IMAGES_DEBUG_FILE_H
#define LOADERS_IMAGES_DEBUG_FILE_H

#include "loaders/images/image.h"

struct debug_file {
    const char *name;
    struct image image;
};

/* Adds a debug file's symbols to the binary. `format` is what its reader knows of the binary. */
typedef bool debug_reader(struct image *binary, const void *format, const struct debug_file *debug,
                          struct error *error);

/* Calls `reader` with the debug file that the user named, or else the first of `paths` (up to a
 * NULL) that exists, if any does. Nearly all of such a file is DWARF, so nothing is read until
 * image_need asks for it. What was read stays, with the binary's names. */
bool debug_file_read(struct image *binary, const char *const *paths, debug_reader *reader,
                     const void *format, struct error *error);

/* Fails if it is from another build and the user named it; if not named, that is only a note. */
bool debug_file_judge(const struct image *binary, const struct debug_file *debug, bool matches,
                      struct error *error);

#endif
