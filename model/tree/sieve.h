/* Decides which items a tree holds, and which of the user's categories each belongs to. */
#ifndef MODEL_TREE_SIEVE_H
#define MODEL_TREE_SIEVE_H

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/comparison.h"

enum { MOST_CATEGORIES = 64 };

struct category {
    const char *name;
    const char *expression;
};

/* Expressions are matched against an item's full name and those of all that contain it. */
struct sieve {
    const char *filter, *exclude; /* what these leave out becomes a remainder */
    const char *section;          /* what this and `only` leave out is not part of the total */
    enum change only;             /* CHANGE_NONE for every item */
    struct category categories[MOST_CATEGORIES];
    size_t category_count;
};

/* A pair's lot: a category's index (`category_count` for none), or one of these. */
enum { LOT_FILTERED = 254, LOT_OUTSIDE = 255 };

/* Sets the lot of each pair that is not outside already. False, with no message, if cancelled. */
bool sieve_apply(const struct sieve *sieve, const struct comparison *comparison, uint8_t *lots,
                 struct progress *progress, struct error *error);

#endif
