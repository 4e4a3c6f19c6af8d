/* Everything that the browser knows, and the few ways that keys change it. */
#ifndef TUI_BROWSER_STATE_H
#define TUI_BROWSER_STATE_H

#include "model/table/treemap.h"
#include "tui/browser/job.h"
#include "tui/browser/terminal.h"
#include "tui/browser/view.h"

typedef void action(struct browser *browser);

/* What a tree shows of a comparison. */
struct overlay {
    const char *name, *summary;
    enum change only;
    bool all;
    enum side alone; /* SIDES for both builds */
};

/* The list ends at one with no name. */
extern const struct overlay overlays[];

/* Which keys cancel a piece of work. */
enum yielding { YIELDS_TO_ANY_KEY, YIELDS_TO_COMMANDS, YIELDS_NEVER };

/* Long work on the browser's own thread. */
struct work {
    struct progress progress;
    const char *label; /* NULL when there is none */
    enum yielding yielding;
    int64_t shown_at;
};

struct browser {
    const struct options *options;
    struct request request;
    struct terminal terminal;

    struct study study;
    struct comparison *alone; /* when the overlay is one build */
    struct findings findings;
    struct job *job;
    action *deferred; /* to run when the job ends */
    bool holds_job;   /* a dialog is open, and the rows under it must stay as they are */
    bool swapped, keeps_baseline;

    struct tree_query query;
    const struct grouping *wanted_grouping; /* chosen, but perhaps waiting for a job */
    const struct overlay *overlay;
    bool exact, shows_savings;
    struct text filter, search;
    VECTOR(struct view *) views; /* the first is the tree, and the last is on the screen */

    struct rectangle body; /* where the rows or the map were last drawn, with their title line */
    struct work work;
    struct text message; /* in place of the hints, until the next key */
    bool quits;
    struct arena arena;
};

static inline struct view *browser_view(const struct browser *browser)
{
    return VECTOR_LAST(browser->views);
}

/* The comparison that the views are of. */
static inline const struct comparison *browser_comparison(const struct browser *browser)
{
    return browser->alone ? browser->alone : browser->study.comparison;
}

extern const struct view_class tree_view;

void browser_say(struct browser *browser, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Between these, tables report to `work`, which draws its progress and may be cancelled by a key.
 * browser_end_work says whether it ran to its end. */
void browser_begin_work(struct browser *browser, const char *label, enum yielding yielding);
bool browser_end_work(struct browser *browser);

/* Makes a view's table, or makes it again. On failure it says why, and the view is as it was. */
bool browser_make(struct browser *browser, struct view *view);

/* Takes the view, and shows it if it can be made. */
void browser_push(struct browser *browser, struct view *view);
void browser_pop_to(struct browser *browser, uint32_t count);

/* Makes every view again, after the builds or their comparison have changed. */
void browser_remake(struct browser *browser);

/* Starts the next job, if the builds have companions still to read. */
void browser_start_job(struct browser *browser);

/* Waits for the job, and takes its results. */
void browser_finish_job(struct browser *browser);

/* True if no job is running. Otherwise `retry` runs when they are over, unless a key comes first.
 */
bool browser_is_idle(struct browser *browser, action *retry);

/* The next key. While a job runs, KEY_NOTHING comes now and then for its progress to be drawn, and
 * JOB_ENDED once, for the caller to finish it. */
int browser_read_key(struct browser *browser);

#endif
