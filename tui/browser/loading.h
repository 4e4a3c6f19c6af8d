/* Runs the browser's one job at a time: what a key needs, and otherwise what one might need next.
 * Finishing a job refreshes the views, so after any wait here, look up the chosen row again. */
#ifndef TUI_BROWSER_LOADING_H
#define TUI_BROWSER_LOADING_H

#include "tui/browser/browser.h"

/* Starts on what has not been read or worked out yet, unless a job is running. */
void loading_read_ahead(struct browser *browser);

/* Waits for the job, and takes its results. False if it failed or was cancelled. */
bool loading_finish(struct browser *browser);

/* These wait a short while for what is missing. If that is not enough they return false, or
 * ASK_NEEDS_LAYERS, and `retry` runs when the job ends, unless a key comes first. */
enum readiness loading_resolve(struct browser *browser, struct ask *ask, action *retry,
                               struct error *error);
bool loading_has(struct browser *browser, unsigned layers, const struct selection *files,
                 action *retry);
bool loading_is_idle(struct browser *browser, action *retry);

/* Runs a job to its end, with its progress on the last line, unless a key cancels it. No other may
 * be running. */
bool loading_run(struct browser *browser, struct job *plan);

/* Gives up the deferred action, and the job if only that wanted it. */
void loading_cancel(struct browser *browser);

/* The next key. While a job runs, KEY_NOTHING comes now and then for its progress to be drawn, and
 * JOB_ENDED once, for the caller to finish it. */
int loading_read_key(struct browser *browser);

#endif
