/* The user's editor. */
#ifndef TUI_SYSTEM_EDITOR_H
#define TUI_SYSTEM_EDITOR_H

#include "model/base/error.h"

#include <stdint.h>

/* Runs $VISUAL or $EDITOR, or else vi, at a line of a file, and waits for it. No shell is involved,
 * and `path`, which is from the root, is one argument. */
bool editor_run(const char *path, uint32_t line, struct error *error);

#endif
