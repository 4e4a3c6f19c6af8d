/* Lists a folder on disk. Symbolic links are listed and not followed. */
#ifndef LOADERS_CONTAINERS_FOLDER_H
#define LOADERS_CONTAINERS_FOLDER_H

#include "loaders/containers/container.h"

extern const struct container_format folder_format;

/* Each file's path is `path`, a slash and the rest. */
bool folder_list(const char *path, bool recursive, struct arena *arena, file_list *files,
                 struct error *error);

#endif
