/* Works out what a path means: one file to load, or a folder of files. */
#ifndef LOADERS_LOCATE_H
#define LOADERS_LOCATE_H

#include "loaders/open.h"
#include "loaders/source/file.h"

struct target {
    const char *name;
    const struct file *file; /* if NULL, the target is the folder */
    file_list files;         /* all that are in the folder, sorted by path */
    size_t root_size;        /* how much of each of their paths names the folder, with its slash */
};

static inline struct bytes target_relative(const struct target *target, uint32_t index)
{
    return bytes_skip(bytes_of(target->files.at[index]->path), target->root_size);
}

/* The path may be `-`, and may go on inside an archive. */
bool locate_path(const char *path, struct arena *arena, struct target *target, struct error *error);

/* If targets[AFTER] is a folder with a baseline and a build in it, splits it and returns true. */
bool locate_pair(struct arena *arena, struct target targets[SIDES]);

/* Narrows a folder to its one mstat, or to the one report or graph that is all it holds. */
bool locate_build(struct target *target, struct arena *arena, struct choices *choices,
                  struct error *error);

/* Steps into folders that wrap everything else, as far as makes the two agree best. `before` may
 * be NULL. */
void locate_align(struct target *before, struct target *after);

#endif
