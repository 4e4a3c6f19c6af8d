/* The rows for an executable's bytes that have no owner. Each says what it is. */
#ifndef LOADERS_EXECUTABLE_ROWS_H
#define LOADERS_EXECUTABLE_ROWS_H

#include "model/build/build.h"

entity_id rows_add_group(struct build *build, const char *name, const char *sentence);

/* Each of these adds an item of no size. */
item_id rows_add_table(struct build *build, entity_id group, const char *name,
                       const char *sentence);
item_id rows_add_section(struct build *build, entity_id group, struct bytes name, enum area area);

/* An item of no size yet, for the ledger to charge. */
item_id rows_add_item(struct build *build, entity_id entity, enum role role);

#endif
