/* Which package each part of a build came with, and how the project comes to need each package. */
#ifndef MODEL_BUILD_PACKAGES_H
#define MODEL_BUILD_PACKAGES_H

#include "model/build/build.h"
#include "model/build/inputs.h"

/* The key of `file_index` for a path that is relative to the app's folder. */
uint64_t packages_file_key(struct bytes path);

/* Where the file that an entity is in came from, or failing that, its assembly. */
struct provenance packages_provenance(const struct build *build, entity_id entity);

/* Sets every package's `bringer` and `needer`, once all the needs are listed. A package that no
 * other needs becomes direct. */
void packages_find_bringers(struct inputs *inputs);

/* `gone` has a flag for each input. Adds the packages that are needed only through those in it. */
void packages_add_orphans(const struct inputs *inputs, bool *gone);

#endif
