/* Works out which build, or pair of builds, a folder or archive means. */
#ifndef LOADERS_OPEN_LOCATE_H
#define LOADERS_OPEN_LOCATE_H

#include "loaders/containers/target.h"
#include "loaders/open/open.h"

/* Patterns for a project's file. */
extern const char *const project_names[];

/* Whether any folder in the path has that name. */
bool locate_is_below(struct bytes path, const char *folder);

/* If targets[AFTER] is a folder with a baseline and a build in it, splits it and returns true. */
bool locate_pair(struct arena *arena, struct target targets[SIDES]);

/* Narrows a folder to its one mstat, a project's trimmed output, or the one report or graph that is
 * all it holds. */
bool locate_build(struct target *target, struct arena *arena, struct choices *choices,
                  struct error *error);

/* Steps into folders that wrap everything else, as far as makes the two agree best. `before` may
 * be NULL. */
void locate_align(struct target *before, struct target *after);

#endif
