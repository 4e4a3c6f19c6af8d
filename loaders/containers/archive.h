/* The containers that libarchive lists: zip, tar and static libraries. */
#ifndef LOADERS_CONTAINERS_ARCHIVE_H
#define LOADERS_CONTAINERS_ARCHIVE_H

#include "loaders/containers/container.h"

#define LIBRARY_MAGIC "!<arch>\n"

extern const struct container_format zip_format, tar_format, library_format,
    universal_library_format;

/* Sets the paths and sizes of a tar's first members, as far as it has them. */
void tar_peek(const struct file *file, struct arena *arena, struct file *members, size_t count);

#endif
