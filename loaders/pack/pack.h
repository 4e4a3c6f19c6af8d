/* All that whybig reads of a build, as an ordinary archive that gives the same answers. */
#ifndef LOADERS_PACK_PACK_H
#define LOADERS_PACK_PACK_H

#include "model/base/error.h"
#include "model/build/build.h"

/* What the build must have, to know which files those are. */
#define PACK_LAYERS                                                                                \
    (LAYER_BIT(LAYER_EXECUTABLE) | LAYER_BIT(LAYER_CONTENTS) | LAYER_BIT(LAYER_COPIES) |           \
     LAYER_BIT(LAYER_INPUTS) | LAYER_BIT(LAYER_SURVEY) | LAYER_BIT(LAYER_SOURCES) |                \
     LAYER_BIT(LAYER_GRAPH))

bool pack_write(const struct build *build, struct text *out, struct error *error);

#endif
