/* What a command or an export has to say, before it has a format. A zeroed one is empty, but for
 * its glyphs. */
#ifndef TUI_PRINT_DOCUMENT_H
#define TUI_PRINT_DOCUMENT_H

#include "model/base/phrase.h"
#include "model/table/walk.h"
#include "tui/print/summary.h"

struct section {
    const char *id;      /* for CSV and JSON */
    const char *heading; /* for people; NULL if it goes on from the section before */
    struct table *table;
    row_id root;
    struct extent extent;
};

/* A line of a list, for Markdown. */
struct bullet {
    struct phrase phrase;
    bool is_inner; /* it belongs to the one before */
};

struct document {
    const struct glyphs *glyphs;
    struct phrase lead; /* optional; it comes before the title */
    /* With a lead, Markdown has that and its ending, then these, and folds the rest away. */
    struct phrase lead_ending;
    VECTOR(struct bullet) bullets;
    bool is_only_lead; /* in Markdown */
    const char *title; /* optional */
    lines opening, notes;
    lines faults; /* broken budgets, for a format that shows no table of them */
    VECTOR(struct section) sections;
    bool names_sections; /* CSV and JSON get a `section` column */
    bool exact;          /* people get bytes too */
    size_t most_size;    /* of Markdown; 0 for no limit */
    struct arena arena;
};

/* Adds all of a table, with its notes. The pointer is good until the next section is added. */
struct section *document_add(struct document *document, struct table *table, const char *id,
                             const char *heading);

/* The tables are not its own. */
void document_free(struct document *document);

#endif
