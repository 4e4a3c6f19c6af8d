/* Reads more of a session on another thread. It works on a copy, so browsing goes on meanwhile. */
#ifndef TUI_BROWSER_JOB_H
#define TUI_BROWSER_JOB_H

#include "model/advice/trial.h"
#include "tui/commands/options.h"
#include "tui/session/findings.h"
#include "tui/session/history.h"

#include <pthread.h>

struct job {
    /* What to do, in this order. */
    struct session session;
    const struct open_request *reopens; /* if set, the inputs to open afresh */
    bool keeps_baseline;                /* reopening keeps the session's own baseline */
    struct workshop *workshop;          /* if set, reopening first publishes the working tree */
    struct layer_request layers;
    struct ask asks[2];              /* if one has a question, its layers are loaded */
    const struct options *finds_for; /* if set, the findings are made for these options */
    struct history *history;         /* if set, the job only fills this, and has no session */
    const char *tried_build; /* if set, the job only has the workshop try `trial` on this build */
    struct trial trial;

    bool is_swapped; /* the user had swapped the builds when the job began */
    bool is_awaited; /* a key asked for it; otherwise it only reads ahead */

    struct progress progress;
    atomic_bool is_publishing;
    time_t start;
    pthread_t thread;
    bool has_thread;
    atomic_bool ended;

    /* Once it has ended: */
    bool succeeded;
    struct findings findings;
    const char *published; /* the path of the build, in the workshop's arena */
    struct error error;
};

/* Takes over what `plan` holds. */
struct job *job_start(const struct job *plan);

/* "loading graph 40%" */
void job_describe(const struct job *job, struct text *text);

void job_wait(struct job *job);
void job_free(struct job *job);

#endif
