/* Runs a command: opens the builds, asks each section's question, and prints the answers. */
#ifndef TUI_COMMANDS_RUN_H
#define TUI_COMMANDS_RUN_H

#include "tui/commands/options.h"
#include "tui/session/history.h"
#include "tui/system/process.h"

/* The options must have a command. */
enum exit_status command_run(const struct options *options, struct error *error);

/* Starts the history that the options ask for, of `subject` if that is given. */
void command_start_history(struct history *history, const struct options *options,
                           const char *subject);

#endif
