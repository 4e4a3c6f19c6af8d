/* What a section holds, by its name in any format. */
#ifndef LOADERS_IMAGES_SECTIONS_H
#define LOADERS_IMAGES_SECTIONS_H

#include "model/base/bytes.h"
#include "model/build/kinds.h"

/* Takes bloaty's names. One that is not known is data. */
enum area section_area(struct bytes name);

#endif
