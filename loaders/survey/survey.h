/* Makes a bundle's list of shipped files, once its contents and its inputs have been read. A file
 * that cannot be read gets no facts, so nothing is advised of it. */
#ifndef LOADERS_SURVEY_SURVEY_H
#define LOADERS_SURVEY_SURVEY_H

#include "model/base/progress.h"
#include "model/build/build.h"

void survey_add(struct build *build, struct progress *progress);

/* Where a pack has the facts that its files no longer show. */
#define SURVEY_IN_PACK ".whybig/files"

void survey_write_for_pack(const struct build *build, struct text *out);

#endif
