/* Compressed files and archives, by their content. Nothing is extracted to disk. */
#ifndef LOADERS_SOURCE_ARCHIVE_H
#define LOADERS_SOURCE_ARCHIVE_H

#include "loaders/source/file.h"

/* The file, or its unpacked form if it is gzip or zstd. `is_archive` is optional, and says whether
 * that is a zip, a tar or a static library. */
const struct file *archive_unwrap(const struct file *file, struct arena *arena, bool *is_archive,
                                  struct error *error);

bool archive_list(const struct file *file, struct arena *arena, file_list *members,
                  struct error *error);

#endif
