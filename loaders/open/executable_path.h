/* Finds the executable that an mstat describes, where the SDK puts it. */
#ifndef LOADERS_OPEN_EXECUTABLE_PATH_H
#define LOADERS_OPEN_EXECUTABLE_PATH_H

#include "loaders/bytes/file.h"

/* `name` is the mstat's, less its endings. NULL if there is none. */
const struct file *executable_find(const struct file *mstat, struct bytes name,
                                   struct arena *arena);

/* Whether the mstat is plainly on its own: in no project's folders, and with no sign beside it of
 * an executable. */
bool executable_is_unexpected(const struct file *mstat, struct bytes name, struct arena *arena);

#endif
