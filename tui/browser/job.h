/* Reads more of a session on another thread. It works on a copy, so browsing goes on meanwhile. */
#ifndef TUI_BROWSER_JOB_H
#define TUI_BROWSER_JOB_H

#include "tui/session/findings.h"

#include <pthread.h>

struct job {
    /* What to do, in this order. */
    struct session session;
    const struct open_request *reopens; /* if set, the inputs to open afresh */
    bool keeps_baseline;                /* ... beside the session's own baseline */
    struct layer_request layers;
    struct ask ask;                           /* to load for, if it has a question */
    struct findings_request findings_request; /* to work out, if it has a query */

    bool is_swapped; /* the session's builds were, when it began */
    bool is_awaited; /* a key asked for it; otherwise it only reads ahead */

    struct progress progress;
    pthread_t thread;
    bool has_thread;
    atomic_bool ended;

    /* Once it has ended: */
    bool succeeded;
    struct findings findings;
    struct error error;
};

/* Takes over what `plan` holds. */
struct job *job_start(const struct job *plan);

/* "loading graph 40%" */
void job_describe(const struct job *job, struct text *text);

void job_wait(struct job *job);
void job_free(struct job *job);

#endif
