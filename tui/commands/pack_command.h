/* whybig pack. */
#ifndef TUI_COMMANDS_PACK_COMMAND_H
#define TUI_COMMANDS_PACK_COMMAND_H

#include "tui/commands/options.h"

bool pack_command_run(const struct options *options, struct error *error);

#endif
