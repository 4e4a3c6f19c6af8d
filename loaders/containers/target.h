/* What a path leads to: one file, or the files below a folder, on disk or inside containers. */
#ifndef LOADERS_CONTAINERS_TARGET_H
#define LOADERS_CONTAINERS_TARGET_H

#include "loaders/containers/container.h"

struct target {
    const char *name;
    const struct file *file; /* if NULL, the target is the folder */
    file_list files;         /* all that are in the folder, sorted by path */
    size_t root_size;        /* how much of each of their paths names the folder, with its slash */
    const struct file *binary;             /* the container of the files, if all its bytes count */
    const struct container_format *format; /* of that */
    /* In a baseline, by file: the path of one that lies elsewhere in the newer build. The array and
     * its members may be NULL. */
    const char **moved_to;
};

static inline struct bytes target_relative(const struct target *target, uint32_t index)
{
    return bytes_skip(bytes_of(target->files.at[index]->path), target->root_size);
}

/* The path that a file is shown and compared under. */
static inline struct bytes target_shown(const struct target *target, uint32_t index)
{
    const char *moved = target->moved_to ? target->moved_to[index] : NULL;
    return moved ? bytes_of(moved) : target_relative(target, index);
}

/* The path may be `-`, and may go on inside an archive. */
bool target_open(const char *path, struct arena *arena, struct target *target, struct error *error);

/* Makes the target that file, or its members if it is a container. */
bool target_enter_file(const struct file *file, struct arena *arena, struct target *target,
                       struct error *error);

/* Makes the target the files below `folder`, which ends in a slash, if there are any. */
bool target_enter_folder(struct target *target, struct bytes folder);

/* Steps into the folder that holds every file, if there is one. */
bool target_enter_sole_folder(struct target *target);

#endif
