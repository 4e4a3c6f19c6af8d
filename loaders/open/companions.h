/* Finds the files that go with a build: its graph, its executable and the compiler's logs. */
#ifndef LOADERS_OPEN_COMPANIONS_H
#define LOADERS_OPEN_COMPANIONS_H

#include "loaders/open/locate.h"

/* Notes them in the build's origin. It fails only for one that the user named. */
bool companions_find(struct build *build, const struct target *target, struct error *error);

/* Whether the file is a trimmer's log, which is no part of a bundle. */
bool companions_is_trimmer_log(const struct file *file);

#endif
