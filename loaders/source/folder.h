/* Lists a folder on disk. Symbolic links are listed and not followed. */
#ifndef LOADERS_SOURCE_FOLDER_H
#define LOADERS_SOURCE_FOLDER_H

#include "loaders/source/file.h"

/* Each file's path is `path`, a slash and the rest. */
bool folder_list(const char *path, bool recursive, struct arena *arena, file_list *files,
                 struct error *error);

#endif
