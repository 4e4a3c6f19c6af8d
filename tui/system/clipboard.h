/* Puts text on the clipboard of the user's own machine: with pbcopy, or through the terminal (OSC
 * 52). */
#ifndef TUI_SYSTEM_CLIPBOARD_H
#define TUI_SYSTEM_CLIPBOARD_H

#include "model/base/bytes.h"

/* What fits, once encoded, in the 100,000 bytes that many terminals stop at. */
enum { CLIPBOARD_LIMIT = 74994 };

enum clipboard { CLIPBOARD_OF_MAC, CLIPBOARD_OF_TERMINAL };

/* A terminal does not say whether it took the text. */
enum clipboard clipboard_send(struct bytes text);

#endif
