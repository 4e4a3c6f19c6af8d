/* What the causes of a change and those of one build have in common. */
#ifndef MODEL_CAUSES_HEADINGS_H
#define MODEL_CAUSES_HEADINGS_H

#include "model/table/table.h"

enum how {
    HOW_OTHER,
    HOW_CALL,
    HOW_REFLECTION,
    HOW_ROOT,
    HOW_RESOURCE,
    HOW_SETTING,
    HOW_PACKAGE,
    HOW_RUNTIME
};

/* The row type of both tables begins with these. */
struct how_row {
    struct row row;
    enum how how;
};

extern const struct column column_how, column_how_shown;

/* Where an item goes that no node of a graph can explain. */
struct remainder {
    const char *heading; /* NULL if it can be traced */
    bool is_no_ones;     /* not even a changed input's */
};

struct remainder remainder_of_no_owner(const struct build *build, const struct item *item);

/* Whether a resource of that assembly is a cause. The framework's come with the code that uses
 * them. */
bool resource_is_cause(const struct build *build, struct bytes assembly);

#endif
