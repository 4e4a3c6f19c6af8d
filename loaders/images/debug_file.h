/* The file that holds a stripped binary's symbols. */
#ifndef LOADERS_IMAGES_DEBUG_FILE_H
#define LOADERS_IMAGES_DEBUG_FILE_H

#include "loaders/input/load.h"

/* The contents of the debug file that the user named, or else of the first of `paths` (up to a
 * NULL) that exists. They stay empty if there is none. */
bool debug_file_read(const struct load *load, const char *const *paths, struct bytes *contents,
                     const char **name, struct error *error);

/* One that does not match the binary is an error if the user named it, and otherwise a note. */
bool debug_file_judge(const struct load *load, const char *name, bool matches, struct error *error);

#endif
