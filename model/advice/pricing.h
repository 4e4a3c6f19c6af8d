/* What following some advice would take off the executable, item by item. So any pieces of advice
 * can be priced together, and no byte counts twice.
 *
 * Turning stack traces off saves each method's entry and names, any line numbers, and from .NET
 * 9 what the compiler then folds. Folding saves the methods whose code is another's, calls
 * included. A setting that switches the framework's code saves that code, found by name, and all
 * that only it keeps. tests/corpus/README.md has the errors against rebuilds. */
#ifndef MODEL_ADVICE_PRICING_H
#define MODEL_ADVICE_PRICING_H

#include "model/build/settings.h"
#include "model/graph/savings.h"
#include "model/tree/tree.h"

struct pricing {
    const struct comparison *comparison; /* of one build, in the finest sizes that it has */
    const struct build *build;
    struct savings *savings; /* NULL if its graph gives none */
};

/* Of the comparison's newer build. */
struct pricing pricing_new(const struct comparison *comparison);
void pricing_free(struct pricing *pricing);

/* An estimate. `amounts` is optional, and by item. */
int64_t pricing_price(const struct pricing *pricing, const struct removal *advice,
                      int64_t *amounts);

/* Whether some of the figure for those effects is a typical share, and not read from the build. */
bool pricing_is_typical(const struct build *build, unsigned effects);

/* Gives a tree of what would go its title and columns. */
void pricing_describe(struct table *table, const struct removal *advice);

/* The items that would go or shrink, as a tree of the bytes that each would lose. */
struct table *pricing_table_new(const struct comparison *comparison, const struct removal *advice,
                                const struct tree_query *query, struct error *error);

#endif
