/* What following some advice would take off a bundle, on disk and to download. */
#ifndef MODEL_ADVICE_BUNDLE_PRICING_H
#define MODEL_ADVICE_BUNDLE_PRICING_H

#include "model/advice/pricing.h"

struct bundle_price {
    int64_t on_disk;
    int64_t download; /* NO_VALUE if the bundle's files have no sizes as they are downloaded */
};

/* The build needs LAYER_SURVEY. `amounts` is optional, and by item. */
struct bundle_price bundle_price_of(const struct pricing *pricing, const struct removal *advice,
                                    int64_t *amounts);

/* As pricing_table_new. */
struct table *bundle_price_table_new(const struct comparison *comparison,
                                     const struct removal *advice, const struct tree_query *query,
                                     struct error *error);

#endif
