/* Runs a command: opens the builds, asks each section's question, and prints the answers. */
#ifndef TUI_COMMANDS_RUN_H
#define TUI_COMMANDS_RUN_H

#include "tui/commands/options.h"
#include "tui/system/process.h"

enum exit_status command_run(const struct options *options, struct error *error);

#endif
