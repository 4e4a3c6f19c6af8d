/* Which of a folder's debug files are those of the program's own outputs. Those are left behind
 * when it ships. Any other came with a package, and ships unless somebody notices it. */
#ifndef LOADERS_LAYERS_DEBUG_OUTPUTS_H
#define LOADERS_LAYERS_DEBUG_OUTPUTS_H

#include "loaders/containers/target.h"

/* A debug file inside an app or a package is an ordinary file. */
enum debug_owner { ORDINARY_FILE, DEBUG_FILE_OF_PROGRAM, DEBUG_FILE_OF_ANOTHER };

/* For each of the target's files. */
const enum debug_owner *debug_outputs_find(const struct target *target, struct arena *arena);

#endif
