/* The few lines that a report of a change begins with, for a reviewer. */
#ifndef TUI_COMMANDS_COMMENT_H
#define TUI_COMMANDS_COMMENT_H

#include "tui/print/document.h"
#include "tui/session/budgets.h"

/* Gives the document its lead and bullets, from the sections that it has. */
void comment_add(struct document *document, const struct comparison *comparison,
                 const struct budgets *budgets);

#endif
