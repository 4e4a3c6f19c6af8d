/* whybig history. */
#ifndef TUI_COMMANDS_HISTORY_COMMAND_H
#define TUI_COMMANDS_HISTORY_COMMAND_H

#include "tui/commands/options.h"
#include "tui/session/history.h"
#include "tui/system/process.h"

/* Starts the history that the options ask for, of `subject` if that is given. */
bool history_command_start(struct history *history, const struct options *options,
                           const char *subject, struct error *error);

enum exit_status history_command_run(const struct options *options, struct error *error);

#endif
