/* Builds and graphs made in memory, and the random numbers that shape them. */
#ifndef TESTS_SUPPORT_MADE_H
#define TESTS_SUPPORT_MADE_H

#include "model/build/graph.h"
#include "model/table/table.h"

/* Below `limit`. The same seed gives the same numbers everywhere. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* Adds a method, given as Assembly/Namespace/Type/Nested/Method. The path must outlive the build.
 */
struct item *made_method(struct build *build, const char *path, int64_t size);

/* Gives a build a scan graph. A NULL label is a combined node, and an item is the node whose label
 * is its symbol. */
void made_graph(struct build *build, const char *const *labels, uint32_t count, struct link *links,
                uint32_t link_count);

/* The table as CSV, which the caller frees. */
char *made_csv(struct table *table);

/* The child with that short name, or NO_ROW. */
row_id made_child(struct table *table, row_id parent, const char *name);

#endif
