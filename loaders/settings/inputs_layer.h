/* The layer that says what a program was built from. */
#ifndef LOADERS_SETTINGS_INPUTS_LAYER_H
#define LOADERS_SETTINGS_INPUTS_LAYER_H

#include "model/base/error.h"
#include "model/build/build.h"

/* Reads the compiler's arguments and NuGet's assets, where there are any, and then the versions in
 * the mstat. If one of the files cannot be read it fails, but the build has all the rest.
 * A bundle has only its deps.json, and is left with no inputs if that is missing or damaged. */
bool inputs_add(struct build *build, struct error *error);

#endif
