/* One page about a build or a change, fit to paste into a pull request. */
#ifndef TUI_REPORT_H
#define TUI_REPORT_H

#include "tui/commands.h"

bool report_compose(const struct task *task, struct error *error);

/* Heads a document with the builds and their totals. */
void report_add_totals(const struct task *task);

/* The causes of what --select and the filters leave. */
struct table *report_causes(const struct task *task, struct error *error);

#endif
