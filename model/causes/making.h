/* What the files that make a table of causes have in common. */
#ifndef MODEL_CAUSES_MAKING_H
#define MODEL_CAUSES_MAKING_H

#include "model/causes/causes.h"
#include "model/causes/headings.h"
#include "model/causes/trace.h"
#include "model/compare/input_changes.h"

struct frontier_node {
    row_id cause;
    node_id node;
};

struct causes {
    struct table table;
    VECTOR(struct frontier_node) frontier; /* see struct selection */
};

/* The ways in which reflection keeps a type. */
enum keeping { KEPT_BY_ANNOTATION, KEPT_BY_ATTRIBUTE, KEPT_BY_REGISTRATION };

struct cause_row {
    struct row row;
    enum how how;   /* as in struct how_row */
    item_id item;   /* what it stands for, if it has no node */
    bool is_logged; /* a blob, which is one item however a log splits it */
    bool is_start;  /* growth starts at its node, though an input may be above it */

    /* For the sentence of a top row that is no call: */
    const char *subject; /* the type that is kept, the root or the resource */
    const char *place;   /* the method that keeps it, or the assembly that it is in or roots */
    const char *through; /* the annotated method, if it is known */
    node_id keeper;      /* the method that `place` names */
    enum keeping keeping;
};

struct making {
    struct table *table;
    struct own_code own;
    struct input_changes changes;
    struct map rows; /* by parent and key */
    VECTOR(struct pair) unpaired[SIDES];
    struct text name;
};

static inline struct cause_row *cause_row(const struct table *table, row_id id)
{
    return (struct cause_row *)table_row(table, id);
}

/* These find the row, or add it. */
row_id making_row(struct making *making, row_id parent, uint64_t key, enum how how);
row_id making_heading(struct making *making, row_id parent, struct bytes label, enum how how);

/* A heading for what no edge explains. */
row_id making_remainder(struct making *making, row_id parent, const char *label);

void making_charge(struct making *making, row_id id, struct pair pair);

/* Lists a pair by its own name. */
void making_add_item(struct making *making, row_id parent, struct pair pair);

/* What some code is, for finding the input that changed it. Each part may be empty. */
struct changed_code {
    struct bytes assembly; /* or native library */
    struct bytes name;     /* of its type, with the namespace */
    bool has_same_code;    /* only its entries in tables have changed */
};

/* The row of the upgrade or setting that it belongs to, or ROOT_ROW if none does. */
row_id input_rows_find(struct making *making, struct changed_code code);

/* For a type of the program's own: the row of a switch that is named for it, or ROOT_ROW. */
row_id input_rows_find_own(struct making *making, struct bytes type);

/* Adds the rows for the pairs that only one side has, and that its graph can trace. */
void traced_rows_add(struct making *making, enum side side);

/* Names the rows of roots by the inputs, or else by what they keep. The rows must have their sums.
 */
void traced_rows_name_roots(struct making *making);

/* The words of a top row that is about reflection, a root or a resource. */
void causes_write_claim(struct table *causes, row_id id, struct phrase *phrase);

#endif
