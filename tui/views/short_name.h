/* Names as the screen has them. Exports keep the compiler's own. */
#ifndef TUI_VIEWS_SHORT_NAME_H
#define TUI_VIEWS_SHORT_NAME_H

#include "tui/browser/browser.h"

/* Writes a row's name. What the compiler generated reads as what a person wrote: "lambda in Main",
 * "Pump.ExecuteAsync (async)". */
void short_name_write(struct browser *browser, struct table *table, row_id row, enum name_form form,
                      struct text *name);

/* Makes a name fit. It loses its arguments first, then its qualifiers, and only then
 * letters. */
void short_name_fit(const struct terminal *terminal, struct text *name, int room, size_t differs);

/* For short_name_fit, which keeps the type argument there: the offset at which the row's `name`
 * parts from the most alike of its near siblings'. 0 keeps none. */
size_t short_name_difference(struct browser *browser, struct table *table, row_id row,
                             enum name_form form, struct bytes name);

#endif
