/* Finds the name that a misspelt one was meant to be. */
#ifndef MODEL_COMPARE_NEAR_NAME_H
#define MODEL_COMPARE_NEAR_NAME_H

#include "model/compare/comparison.h"

/* Writes the known name that is nearest to `typed`, if one differs only in case or by a letter or
 * two. Two may differ in a word of six letters or more, one in a word of three, and none in a
 * shorter one, so System.IO is not near System.GC. If the builds know `typed` itself, as an
 * assembly that was offered to the compiler, nothing is near it. The baseline may be NULL. */
bool near_name_find(const struct build *const builds[SIDES], const char *typed, struct text *near);

#endif
