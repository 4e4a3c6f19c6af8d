/* The few ways in which publishing changes the disk. All are used only inside the cache folder. */
#ifndef TUI_PUBLISH_DISK_H
#define TUI_PUBLISH_DISK_H

#include "model/base/bytes.h"
#include "model/base/error.h"

/* Makes each folder that is followed by a slash in the path. */
void disk_make_folders(const char *path);

/* Writes a file, with the folders above it. */
bool disk_write(const char *path, struct bytes contents, struct error *error);

/* Copies a file or a link, if one is there, with its mode. It never replaces or writes through what
 * is at `to`. */
bool disk_copy(const char *from, const char *to, struct error *error);

/* Removes a file, or a folder with all in it. It follows no link. */
void disk_remove(const char *path);

#endif
