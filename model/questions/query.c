#include "model/questions/query.h"

struct query query_keep(const struct query *query, unsigned parts)
{
    struct query kept = *query;
    struct filter *filter = &kept.tree.filter;
    if (!(parts & QUERY_SUBJECT))
        kept.name_count = 0;
    if (!(parts & QUERY_WITHOUT))
        kept.without = NULL;
    if (!(parts & QUERY_SCOPE))
        kept.scope = NULL;
    if (!(parts & QUERY_PATTERNS))
        filter->include = filter->exclude = NULL;
    if (!(parts & QUERY_STATUS))
        filter->only = CHANGE_NONE;
    if (!(parts & QUERY_SECTION))
        filter->section = NULL;
    if (!(parts & QUERY_GROUPING)) {
        kept.tree.grouping = NULL;
        kept.lists_contents = false;
        filter->category_count = 0;
    }
    if (!(parts & QUERY_SORT))
        kept.sort = NULL;
    if (!(parts & QUERY_OWN))
        kept.own = NULL;
    kept.tree.all = kept.tree.all && parts & QUERY_ALL;
    kept.has_every_step = kept.has_every_step && parts & QUERY_STEPS;
    kept.has_savings_column = kept.has_savings_column && parts & QUERY_SAVINGS_COLUMN;
    return kept;
}
