/* Fills a series, holding two of its builds at a time. */
#ifndef TUI_SESSION_HISTORY_H
#define TUI_SESSION_HISTORY_H

#include "model/history/series.h"
#include "tui/session/budgets.h"
#include "tui/system/process.h"

#include <pthread.h>

/* Each reads more than the last. */
enum history_pass { PASS_PEEK, PASS_SIZES, PASS_CAUSES, PASS_DONE };

struct verdict_line {
    const char *sentence;
    enum exit_status status; /* that it calls for */
};

struct history {
    struct query query;           /* its scope is the series' subject */
    enum measure measure;         /* the user's */
    bool lacks_executable;        /* some build does */
    const struct budget *budgets; /* for the last build */
    uint32_t budget_count;
    enum history_pass pass; /* to go on from */
    uint32_t next;          /* the step within it */
    struct progress progress;
    struct progress *steps_taken; /* optional */

    pthread_mutex_t lock; /* for those below, while another thread fills it */
    struct series series;
    VECTOR(struct verdict_line) verdicts;
    const char *problem; /* that ended it */
    uint32_t version;    /* changes with them */
};

/* The measure of its rows. Its budgets keep the user's. */
static inline enum measure history_measure(const struct history *history)
{
    return history->lacks_executable ? MEASURE_MSTAT : history->measure;
}

/* It needs its query, measure, budgets and first pass. The paths must outlive it. */
void history_start(struct history *history, const char *const *paths, uint32_t count);

/* Goes on until it is done, or its progress is cancelled. */
void history_fill(struct history *history);

void history_free(struct history *history);

#endif
