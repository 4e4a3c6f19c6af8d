/* The one sentence that a report and the browser begin with. */
#ifndef MODEL_QUESTIONS_LEAD_H
#define MODEL_QUESTIONS_LEAD_H

#include "model/base/phrase.h"
#include "model/table/table.h"

/* Grew by 394.9 KiB (+5.5%): Sku.IsValid calls Regex.IsMatch (+387.9 KiB)
 * It needs a baseline. With no `causes`, or none among them, it gives only the change. */
void lead_write(const struct comparison *comparison, struct table *causes, struct phrase *phrase);

/* Whether any item has changed, even if the total has not. */
bool lead_has_change(const struct comparison *comparison);

#endif
