/* The rows of a table of causes, for a comparison or for one build. A cause has steps below it: the
 * methods and types that it leads to. */
#ifndef MODEL_CAUSES_CAUSE_ROWS_H
#define MODEL_CAUSES_CAUSE_ROWS_H

#include "model/graph/cause.h"

enum { MOST_SHARERS = 3 };

/* The row type of both tables begins with this. A step has its cause's `how`, and only `to`. */
struct cause_row {
    struct row row;
    struct cause cause;
    item_id item;     /* what it stands for, if it has no node */
    node_id baseline; /* its method in the baseline, if its cause is in the new build; or NO_NODE */
    node_id deepening; /* a generic below it that instantiates itself ever deeper; or NO_NODE */
    row_id sharers[MOST_SHARERS]; /* the first of a shared row's; ROOT_ROW for none */
    bool is_edit, is_old;         /* see struct trace_cause */
    bool is_shared, is_generated;
    bool is_logged; /* a blob, which is one item however a log splits it */
};

/* Both tables begin with this. */
struct cause_table {
    struct table table;
    struct map rows; /* by parent and key */
};

static inline struct cause_row *cause_row(const struct table *table, row_id id)
{
    return (struct cause_row *)table_row(table, id);
}

static inline struct cause_site cause_site_of(struct table *table, enum side side)
{
    return (struct cause_site){
        .build = table->comparison->builds[side], .side = side, .arena = &table->arena};
}

/* Each of these finds the row below `parent` that has the key or the label, or else adds it. */
row_id cause_rows_add(struct table *table, row_id parent, uint64_t key, struct cause cause);
/* The row is of its parent's kind and `how`. */
row_id cause_rows_add_step(struct table *table, row_id parent, uint64_t key, struct cause step);
row_id cause_rows_add_heading(struct table *table, row_id parent, const char *label, enum how how);
/* A heading for what no edge explains, which stays below its siblings. */
row_id cause_rows_add_remainder(struct table *table, row_id parent, const char *label);

/* Adds the pair's bytes to the row's own. */
void cause_rows_charge(struct table *table, row_id id, struct pair pair);

/* Gives each row the sum of its children, once all have been charged. */
void cause_rows_add_up(struct table *table);

/* Where an item goes that no node of a graph can explain. */
struct remainder {
    const char *heading; /* NULL if it can be traced */
    bool is_no_ones;     /* not even a changed input's */
};

struct remainder remainder_of_no_owner(const struct build *build, const struct item *item);

/* Whether it is the top row of an upgrade, a setting or a kind of file. */
bool cause_rows_is_input(const struct table *table, row_id id);

/* Whether its name is a whole sentence, and not that of a method, a type or an item. */
bool cause_rows_is_claim(const struct table *table, row_id id);

/* Whether a part is so much of a whole that the whole may go by its name. */
static inline bool cause_rows_is_nearly_all(int64_t part, int64_t whole)
{
    enum { PERCENT = 85 };
    return part >= whole / 100 * PERCENT;
}

/* The rest is in cause_words.c. */

/* The child with the largest change in the row's direction, or NO_ROW. */
row_id cause_rows_leads_to(struct table *table, row_id id);

/* For their classes. */
void cause_rows_write_name(struct table *table, row_id id, enum name_form form, struct text *text);
void cause_rows_write_remark(struct table *table, row_id id, struct text *text);
void cause_rows_write_sentence(struct table *table, row_id id, struct phrase *phrase);
struct row_use cause_rows_use(struct table *table, row_id id);

extern const struct column column_how, column_how_shown, column_leads_to;

#endif
