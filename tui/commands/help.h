/* What the program says about itself: --help, --version and --completions. */
#ifndef TUI_COMMANDS_HELP_H
#define TUI_COMMANDS_HELP_H

#include "tui/commands/options.h"

bool help_print(const struct options *options, struct error *error);

#endif
