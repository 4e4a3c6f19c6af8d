/* Fills a series, holding two of its builds at a time. */
#ifndef TUI_SESSION_HISTORY_H
#define TUI_SESSION_HISTORY_H

#include "loaders/pack/shelf.h"
#include "model/history/series.h"
#include "tui/session/budgets.h"

#include <pthread.h>

/* A history is filled in passes, each reading more than the last: the sizes that packs have in
 * their heads, then the sizes of the other builds, then each step's cause. */
enum history_pass { PASS_PEEK, PASS_SIZES, PASS_CAUSES, PASS_DONE };

struct history {
    struct query query;           /* its scope is the series' subject */
    enum measure measure;         /* the one that the user asked for */
    bool lacks_executable;        /* some build is an mstat with no executable */
    budget_list budgets;          /* for the last build */
    enum history_pass pass;       /* the one to go on from */
    uint32_t next;                /* the step to go on from, within that pass */
    struct progress *progress;    /* optional; cancelling it pauses the filling */
    struct progress *steps_taken; /* optional; it counts the builds */

    pthread_mutex_t lock; /* guards the fields below, while another thread fills the history */
    struct series series;
    struct budgets verdicts;
    const char *problem; /* why the filling ended early */
    uint32_t version;    /* changes whenever those fields do */
};

/* The measure of its rows. Its budgets keep the user's. */
static inline enum measure history_measure(const struct history *history)
{
    return history->lacks_executable ? MEASURE_MSTAT : history->measure;
}

static inline bool history_is_filled(const struct history *history)
{
    return history->pass == PASS_DONE || history->problem;
}

/* Adds a step for each path. It fails if one is missing, or is a pipe. */
bool history_name_steps(path_list paths, step_list *steps, struct error *error);

/* The caller has set the query, measure and budgets. The steps' strings must outlive the history.
 */
void history_start(struct history *history, step_list steps);

/* Goes on until the history is filled, or its progress is cancelled. */
void history_fill(struct history *history);

void history_free(struct history *history);

#endif
