/* Turns --since and --try into builds, before a command or the browser opens them. */
#ifndef TUI_COMMANDS_PUBLISHING_H
#define TUI_COMMANDS_PUBLISHING_H

#include "tui/commands/options.h"

/* Opens the workshop, and puts what it publishes in the options' request or series. */
bool publishing_start(struct options *options, struct workshop *workshop, struct error *error);

#endif
