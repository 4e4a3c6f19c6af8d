/* All that a user can say about a question. With the builds, it decides every figure. */
#ifndef MODEL_QUESTIONS_QUERY_H
#define MODEL_QUESTIONS_QUERY_H

#include "model/tree/tree.h"

/* A question takes some parts of a query, and is blind to the rest. */
enum query_part {
    QUERY_SUBJECT = 1 << 0,
    QUERY_WITHOUT = 1 << 1,
    QUERY_SCOPE = 1 << 2,
    QUERY_PATTERNS = 1 << 3, /* the filter's `include` and `exclude` */
    QUERY_STATUS = 1 << 4,
    QUERY_SECTION = 1 << 5,
    QUERY_GROUPING = 1 << 6, /* and the filter's categories */
    QUERY_ALL = 1 << 7,
    QUERY_SORT = 1 << 8,
    QUERY_OWN = 1 << 9,
    QUERY_SAVINGS_COLUMN = 1 << 10,
    QUERY_STEPS = 1 << 11,
};

/* It owns none of its strings. A zeroed one asks about everything. */
struct query {
    const char *const *names; /* of the subject */
    size_t name_count;
    const char *without; /* a name to take out of the graph first */
    const char *scope;   /* the name of all that the answer is to hold */
    struct tree_query tree;
    bool lists_contents; /* the answer will be listed down into every file of a bundle */
    const char *sort;
    bool sort_is_optional; /* an answer that lacks that column keeps its own order */
    const char *own;       /* an expression for more assemblies that are the program's own */
    bool has_savings_column;
    bool has_every_step; /* of a chain, the compiler's own too */
};

/* The query with only those parts. */
struct query query_keep(const struct query *query, unsigned parts);

#endif
