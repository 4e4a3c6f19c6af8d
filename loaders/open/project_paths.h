/* Finds an mstat's companions, beside it or where the SDK puts them in a project. */
#ifndef LOADERS_OPEN_PROJECT_PATHS_H
#define LOADERS_OPEN_PROJECT_PATHS_H

#include "loaders/bytes/file.h"

/* `name` is the mstat's, less its endings. NULL if there is none. */
const struct file *executable_find(const struct file *mstat, struct bytes name,
                                   struct arena *arena);

/* The file at `stem` with `ending`, such as obj/App and .map.xml, or its .gz or .zst. */
const struct file *companion_find_beside(const struct file *mstat, struct bytes stem,
                                         const char *ending, struct arena *arena);

/* NuGet's list of the project's packages, beside the mstat or in a folder of obj/ above it. */
const struct file *assets_find(const struct file *mstat, struct arena *arena);

/* Whether the mstat is plainly on its own: in no project's folders, and with no sign beside it of
 * an executable. */
bool executable_is_unexpected(const struct file *mstat, struct bytes name, struct arena *arena);

#endif
