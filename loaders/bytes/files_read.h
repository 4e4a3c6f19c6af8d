/* Every file on disk that this run has read, or has found and may yet read, so that no output
 * replaces one. This is the program's one list that is not passed around: a reader that had to be
 * handed it could be written without it. Any thread may use it. */
#ifndef LOADERS_BYTES_FILES_READ_H
#define LOADERS_BYTES_FILES_READ_H

#include "loaders/bytes/file.h"

/* For a member of an archive it notes the archive. */
void files_read_add(const struct file *file);

/* Of a descriptor, such as a standard input that comes from a file. */
void files_read_add_descriptor(int descriptor);

bool files_read_have(const char *path);

#endif
