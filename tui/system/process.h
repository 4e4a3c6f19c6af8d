/* How the program ends: its status, its last words, and the signals that ask it to stop. */
#ifndef TUI_SYSTEM_PROCESS_H
#define TUI_SYSTEM_PROCESS_H

#include <stdbool.h>

enum exit_status { EXIT_FINE, EXIT_OVER_BUDGET, EXIT_TROUBLE };

/* From now on, a signal to stop only sets a flag, so that there is time to clean up. */
void process_defer_signals(void);
bool process_is_interrupted(void);

/* Ctrl-C in a child that had the terminal was meant for the child. */
void process_forget_keyboard_signals(void);

/* Dies of the signal that set the flag, if one did. */
void process_end_if_interrupted(void);

/* Writes a message to standard error, with control characters escaped. */
void process_complain(const char *message);

/* Leaves at once. Freeing a large build, or waiting for a thread, would only keep the user. */
_Noreturn void process_end(enum exit_status status);

#endif
