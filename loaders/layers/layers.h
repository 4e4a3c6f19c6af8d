/* Makes the layers of model/build/layers.h. */
#ifndef LOADERS_LAYERS_LAYERS_H
#define LOADERS_LAYERS_LAYERS_H

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/build/build.h"

/* Which layers the companions that have been found for a new build would give. */
unsigned layers_possible(const struct build *build);

/* Replaces the caller's reference with one to a build that has what was requested. What cannot be
 * had becomes a note on the build, or its `graph_problem`. It fails for a companion that the user
 * named, or with no message if cancelled; the build is then fit only to be released. */
bool layers_make(const struct build **build, const struct layer_request *request,
                 struct progress *progress, struct error *error);

/* What to tell someone who is waiting for these layers: "loading graph", for one. */
const char *layers_activity(unsigned layers);

#endif
