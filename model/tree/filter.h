/* Decides which items an answer holds, and which of the user's categories each belongs to. */
#ifndef MODEL_TREE_FILTER_H
#define MODEL_TREE_FILTER_H

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/compare/selection.h"

enum { MOST_CATEGORIES = 64 };

struct category {
    const char *name;
    const char *expression;
};

/* Expressions are matched against an item's full name and those of all that contain it. */
struct filter {
    const char *include, *exclude; /* what these leave out becomes a remainder */
    const char *section;           /* what this and `only` leave out is not part of the total */
    enum change only;              /* CHANGE_NONE for every item */
    const struct category *categories;
    size_t category_count;
};

/* Whether it may leave out any item. */
static inline bool filter_narrows(const struct filter *filter)
{
    return filter->include || filter->exclude || filter->section || filter->only;
}

/* A pair's bucket: a category's index (`category_count` for none), or one of these. */
enum { BUCKET_FILTERED = 254, BUCKET_OUTSIDE = 255 };

/* The headings of the pairs that are filtered, and of those in no category. */
#define FILTERED_HEADING "(filtered out)"
#define UNCATEGORISED_HEADING "(in no group)"

/* Each pair's bucket, which the caller frees. Pairs that are not in `scope`, if that is given, are
 * outside. NULL on failure, and with no message if cancelled. */
uint8_t *filter_apply(const struct filter *filter, const struct comparison *comparison,
                      const struct selection *scope, struct progress *progress,
                      struct error *error);

#endif
