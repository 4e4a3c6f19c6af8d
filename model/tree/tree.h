/* A comparison's items as a table: what is in a build, or what changed between two. */
#ifndef MODEL_TREE_TREE_H
#define MODEL_TREE_TREE_H

#include "model/table/table.h"
#include "model/tree/filter.h"
#include "model/tree/grouping.h"

struct tree_query {
    const struct grouping *grouping; /* NULL for the default */
    struct filter filter;
    bool all;         /* list unchanged rows too */
    bool opens_files; /* a bundle's files have their contents below them, where those are read */
};

/* Whether the query is about what is inside a bundle's files. If it is not, and has no root, the
 * rows of files and above count files, so that no figure depends on which have been read. */
static inline bool tree_query_reads_contents(const struct tree_query *query)
{
    return (query->grouping && query->grouping->reads_contents) || filter_narrows(&query->filter) ||
           query->filter.category_count;
}

/* `root`, if given, is all that the tree holds. NULL on failure, or if `progress` is cancelled. */
struct table *tree_new(const struct comparison *comparison, const struct tree_query *query,
                       const struct selection *root, struct progress *progress,
                       struct error *error);

/* Whether the builds have what the grouping needs. */
bool tree_can_group(const struct comparison *comparison, const struct grouping *grouping);

/* The pairs in a row: first the `own` that are in no child, then the others. */
struct tree_pairs {
    const struct pair *at;
    uint32_t count, own;
};

struct tree_pairs tree_row_pairs(const struct table *table, row_id id);

/* Whether a bundle's files stand whole in the tree, with no pairs for their parts. */
bool tree_hides_contents(const struct table *table);

/* Whether the row is a generic definition whose children are its copies. */
bool tree_row_has_copies(const struct table *table, row_id id);

/* The deepest row that holds the item, or NO_ROW. */
row_id tree_find_item(struct table *table, enum side side, item_id item);

#endif
