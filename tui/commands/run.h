/* Runs a command: opens the builds, asks each section's question, and prints the answers. */
#ifndef TUI_COMMANDS_RUN_H
#define TUI_COMMANDS_RUN_H

#include "tui/commands/options.h"
#include "tui/session/history.h"
#include "tui/system/process.h"

enum exit_status command_run(const struct options *options, struct error *error);

/* Starts the history that the options ask for, of `subject` if that is given. */
bool command_start_history(struct history *history, const struct options *options,
                           const char *subject, struct error *error);

#endif
