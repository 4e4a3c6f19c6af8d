/* The words that head a screen or a page: which builds, their totals, and what to know of them. */
#ifndef TUI_PRINT_SUMMARY_H
#define TUI_PRINT_SUMMARY_H

#include "model/table/table.h"
#include "tui/system/display.h"

/* shop-base → shop-regex */
void summary_builds(const struct comparison *comparison, const struct glyphs *glyphs,
                    struct text *text);

/* One size, or before → after with the change and its percent. */
void summary_sizes(const struct comparison *comparison, const int64_t sizes[SIDES],
                   const struct glyphs *glyphs, bool exact, struct text *text);

typedef VECTOR(const char *) lines;

/* Adds the builds' notes and the table's, each once. Either may be NULL. */
void summary_notes(const struct comparison *comparison, const struct table *table, lines *notes);

/* Prints the builds' notes on standard error, for output that has no place for them, such as CSV.
 * With `needs_graph`, it also says why a build has no graph. */
void summary_warn(const struct comparison *comparison, bool needs_graph);

#endif
