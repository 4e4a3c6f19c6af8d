/* Runs another program to its end, with no shell and away from the terminal. */
#ifndef TUI_SYSTEM_CHILD_H
#define TUI_SYSTEM_CHILD_H

#include "model/base/arena.h"
#include "model/base/error.h"
#include "model/base/progress.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What every step of one piece of work shares. */
struct errand {
    struct arena *arena;       /* for its results */
    struct progress *progress; /* optional; cancelling it stops the work, as a signal does */
    struct error *error;
};

bool errand_is_stopped(struct errand errand);

struct child {
    const char *folder;           /* to run in */
    const char *const *words;     /* the program, and its first arguments */
    const char *const *arguments; /* optional: more of them */
    const char *variable;         /* optional: NAME=value, for its environment */
    struct bytes out, err;        /* what it wrote */
};

/* Fails unless it exits with 0; the message is then what it wrote to standard error. If the errand
 * is stopped, so is the program, with all that it has started. */
bool child_run(struct child *child, struct errand errand);

#endif
