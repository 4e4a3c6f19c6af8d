/* The answer to any question: rows in a tree, with typed columns.
 *
 * A table makes a row's children when they are first asked for, so a large one costs only what is
 * looked at. That moves its rows: hold ids, not pointers. It holds its comparison, and knows
 * nothing of what a user has opened or marked. */
#ifndef MODEL_TABLE_TABLE_H
#define MODEL_TABLE_TABLE_H

#include "model/base/error.h"
#include "model/base/phrase.h"
#include "model/base/progress.h"
#include "model/build/code.h"
#include "model/build/name.h"
#include "model/compare/removal.h"
#include "model/compare/selection.h"

__extension__ INDEX_TYPE(row_id, NO_ROW);

#define ROOT_ROW ((row_id)0)

/* Rows that are not listed can still be found by a search, the more interesting ones first. */
enum __attribute__((packed)) visibility { LISTED, UNLISTED_INLINED, UNLISTED_UNCHANGED, ABSENT };

enum row_flag {
    ROW_FILLED = 1 << 0, /* its children have been made */
    ROW_SORTED = 1 << 1,
    ROW_LAST = 1 << 2,   /* a remainder: it stays below its siblings and is never cut */
    ROW_MINOR = 1 << 3,  /* the compiler's bookkeeping */
    ROW_UNREAD = 1 << 4, /* a file that has not been read */
    ROW_INLINED = 1 << 5,
    ROW_MIXED = 1 << 6,          /* its items are in several assemblies */
    ROW_REPEAT = 1 << 7,         /* a node that has a row already */
    ROW_STARTS_OPEN = 1 << 8,    /* it reads best with its children in view */
    ROW_CHANGED_INSIDE = 1 << 9, /* something changed in a file, which its counts leave out */
    ROW_SENTENCE = 1 << 10,      /* its name is one, and begins with what matters */
    ROW_OF_ONE_SIDE = 1 << 11,   /* a line of a diff that only its side has */
    ROW_LEADS_ON = 1 << 12,      /* the question that follows can be asked of it */
};

struct tally {
    int64_t size[SIDES];
    uint32_t items, added, removed, resized;
};

/* What all rows have. Each kind of table has a row type of its own that begins with this. */
struct row {
    uint64_t key; /* finds it among its siblings in a later table */
    struct tally tally;
    int64_t self[SIDES]; /* the part of the size that no child has */
    const char *label;   /* if set, its name */
    row_id parent, first_child, next;
    row_id ahead; /* a later sibling, to have in the cache by the time a walk gets there */
    uint32_t depth;
    entity_id entity; /* in the build of `side`: what it is, if anything */
    node_id node;
    uint16_t flags;
    enum kind kind;
    enum side side;
    enum visibility visibility;
    enum visibility inner; /* of its most visible child */
};

struct table;

/* A row as it appears in a listing. */
struct visit {
    struct table *table;
    row_id row;
    uint32_t depth;
    bool cut;            /* its children are left out, so its size is all its own */
    const void *context; /* of the column that is being read */
};

enum column_type {
    COLUMN_TEXT,
    COLUMN_WORD,   /* text that is short enough for a cell before the name */
    COLUMN_SOURCE, /* text that is shown after the name */
    COLUMN_NAME,
    COLUMN_COUNT,
    COLUMN_COUNT_CHANGE,
    COLUMN_BYTES,
    COLUMN_BYTES_BEFORE,
    COLUMN_BYTES_AFTER, /* which may say "new" or "gone" */
    COLUMN_CHANGE,
    COLUMN_SHARE,  /* of the first row's value */
    COLUMN_GROWTH, /* the change as a share of the size before */
    COLUMN_BAR,
};

#define NO_VALUE INT64_MIN

struct column {
    const char *id;    /* in exports and for --sort; NULL if it is only for show */
    const char *title; /* on screen; NULL if it is only for export */
    int64_t (*number)(struct visit visit);
    void (*text)(struct visit visit, struct text *text);
    const void *context; /* for those two, so that one function can serve many columns */
    enum column_type type;
    bool holds_code;  /* its text is to be copied as it stands */
    uint8_t position; /* on screen, from the left */
    uint8_t priority; /* the lowest are kept as the screen narrows */
};

static inline int64_t column_number(const struct column *column, struct visit visit)
{
    visit.context = column->context;
    return column->number(visit);
}

static inline void column_write(const struct column *column, struct visit visit, struct text *text)
{
    visit.context = column->context;
    column->text(visit, text);
}

static inline bool column_is_bytes(const struct column *column)
{
    return column->type >= COLUMN_BYTES && column->type <= COLUMN_CHANGE;
}

/* A remark that begins with this continues the name; a display may draw it as one character. */
#define REMARK_ARROW "->"

/* Where a row's source line is: in a method, where that uses something. */
struct row_use {
    enum side side;
    node_id method;           /* NO_NODE if the row has no line */
    node_id used;             /* optional */
    const char *used_name;    /* optional, in its place */
    const struct map *likely; /* see struct use */
    bool has_asker;           /* the line is that of a statement among the declarations */
    uint32_t asker;
};

struct table_class {
    size_t table_size, row_size; /* of its own types, or 0 where it uses the common ones */
    void (*fill)(struct table *table, row_id row); /* adds its children; optional */
    void (*name)(struct table *table, row_id row, enum name_form form, struct text *text);
    void (*remark)(struct table *table, row_id row, struct text *text); /* optional */
    void (*select)(struct table *table, row_id row, struct selection *selection);
    /* Those of its items that are in none of its children, if it has both. Optional. */
    void (*select_own)(struct table *table, row_id row, struct selection *selection);
    /* Adds what doing away with the row takes out. Without this, it is what the row selects. */
    void (*remove)(struct table *table, row_id row, struct removal *removal);
    /* For rows that overlap: the figure of several together. Optional. */
    int64_t (*price)(const struct table *table, const struct removal *rows);
    /* The rest are optional. Without this, a row has the first line of the method that it is. */
    struct row_use (*use)(struct table *table, row_id row);
    struct source_line (*line)(struct table *table, row_id row);              /* in its place */
    void (*sentence)(struct table *table, row_id row, struct phrase *phrase); /* for a top row */
    /* In a diff: the row of the other side that takes the same line where there is room, or NO_ROW.
     */
    row_id (*beside)(const struct table *table, row_id row);
    void (*side)(struct table *table, row_id row, enum side side,
                 struct text *text); /* its half of that line, if it is a line of code */
    void (*release)(struct table *table);
};

enum { TABLE_MOST_COLUMNS = 36 };

struct table {
    const struct table_class *class;
    const struct comparison *comparison; /* NULL for a history's tables */
    const char *title;
    VECTOR(const char *) notes;
    const char *warning; /* one of the notes, which must be told even beside CSV and JSON */
    char *rows;
    size_t row_size;
    uint32_t row_count, row_capacity;
    const struct column *columns[TABLE_MOST_COLUMNS];
    size_t column_count;
    const struct column *order;   /* NULL keeps rows as they were added */
    const struct column *measure; /* what a bar or a map shows */
    struct table *unfolded; /* if set, what CSV and JSON get in its place; it goes with this */
    bool headless;          /* the root row only holds the others */
    bool is_listing;        /* its rows are lines of code */
    bool endless;           /* its rows can be opened for ever */
    bool opens_slowly;      /* below its top rows, so it is listed further only if asked to be */
    bool ranking;           /* its rows overlap, so they have no sum */
    bool changes_when_read; /* by one of its columns; if not, any threads may read cells at once */

    /* Filling and sorting report here. If they are cancelled, they leave the row as it was. */
    struct progress *progress;
    struct arena arena;
};

/* A zeroed table of the class's own type, with a root row. */
void *table_new(const struct table_class *class, const struct comparison *comparison);
void table_free(struct table *table);

/* Adds a copy of the column, and returns that. */
const struct column *table_add_column(struct table *table, struct column column);

/* Adds columns that outlive the table, up to a NULL. */
void table_add_columns(struct table *table, const struct column *const *columns);
const struct column *table_find_column(const struct table *table, const char *id);

/* By a column's id or title. */
bool table_sort_by(struct table *table, const char *name, struct error *error);

/* Adds a row after `previous`, or as the first child if that is NO_ROW. */
row_id table_add_row(struct table *table, row_id parent, row_id previous, enum kind kind);

/* Makes and sorts the children, if need be. Unlisted ones are among them. */
row_id table_first_child(struct table *table, row_id row);

/* Makes the links and depths anew from the rows' parents, each of which has a lower id than its
 * children. */
void table_relink(struct table *table);

#define EACH_CHILD(child, table, row)                                                              \
    for (row_id child = table_first_child(table, row); (child) != NO_ROW;                          \
         (child) = table_row(table, child)->next)

/* The child that gained the most, or with a `sign` of -1 lost the most; NO_ROW if none did. */
row_id table_largest_child(struct table *table, row_id row, int sign, bool only_causes);

void table_write_name(struct table *table, row_id row, enum name_form form, struct text *text);
void table_write_remark(struct table *table, row_id row, struct text *text);

/* Writes the row's change if the table shows changes, and otherwise its size: "+1.4 KiB". */
void table_write_figure(const struct table *table, row_id row, struct text *text);

/* Adds what the row stands for, and names the selection after it if it has no name yet. */
void table_select(struct table *table, row_id row, struct selection *selection);

/* The same for what doing away with the row takes out. */
void table_remove(struct table *table, row_id row, struct removal *removal);

/* A `select` for a class whose rows stand for what they would remove. */
void table_select_removed(struct table *table, row_id row, struct selection *selection);

static inline struct row *table_row(const struct table *table, row_id row)
{
    return (struct row *)(void *)(table->rows + row * table->row_size);
}

/* Sorted siblings lie anywhere in memory, so a pass over many asks for a later one at each. */
static inline void table_prefetch(const struct table *table, row_id id)
{
    const struct row *later = table_row(table, table_row(table, id)->ahead);
    __builtin_prefetch(&later->tally);
    __builtin_prefetch(&later->next);
    __builtin_prefetch(&later->flags);
}

static inline struct visit table_visit(struct table *table, row_id row)
{
    return (struct visit){.table = table, .row = row, .depth = table_row(table, row)->depth};
}

static inline struct row *visit_row(struct visit visit)
{
    return table_row(visit.table, visit.row);
}

static inline const struct build *row_build(const struct table *table, row_id row)
{
    return table->comparison->builds[table_row(table, row)->side];
}

/* The one assembly that the row is inside. NULL if there is none, and for an assembly's own row. */
const struct entity *row_assembly(const struct table *table, row_id id);

static inline bool table_shows_change(const struct table *table)
{
    return table->measure && table->measure->type == COLUMN_CHANGE;
}

static inline int64_t tally_change(const struct tally *tally)
{
    return tally->size[AFTER] - tally->size[BEFORE];
}

static inline void tally_add(struct tally *sum, const struct tally *part)
{
    EACH_SIDE(side)
        sum->size[side] += part->size[side];
    sum->items += part->items;
    sum->added += part->added;
    sum->removed += part->removed;
    sum->resized += part->resized;
}

#endif
