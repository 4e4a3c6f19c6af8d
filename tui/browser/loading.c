#include "tui/browser/loading.h"

#include "model/base/limits.h"
#include "tui/browser/screen.h"
#include "tui/browser/work.h"
#include "tui/publish/workshop.h"

#include <time.h>

static void start(struct browser *browser, struct job *plan)
{
    plan->session = session_copy(&browser->session);
    plan->is_swapped = browser->swapped;
    browser->job = job_start(plan);
}

/* A bundle's files are read before anyone asks, so that a search finds what is in them and a
 * rebuild cannot take them away; but not the whole of a very large folder. */
static bool contents_are_modest(const struct session *session)
{
    int64_t unread = 0;
    EACH_SIDE(side)
        for (item_id id = 0; session->builds[side] && id < session->builds[side]->file_count; id++)
            if (build_item(session->builds[side], id)->flags & ITEM_UNREAD)
                unread += session->builds[side]->files[id].size;
    return unread <= LIMIT_READ_AHEAD;
}

void loading_read_ahead(struct browser *browser)
{
    const struct build *const *builds = browser->session.builds;
    const struct options *options = browser->options;
    if (browser->history && !browser->job && !history_is_filled(browser->history))
        start(browser, &(struct job){.history = browser->history});
    if (browser->history || browser->job || browser->stops_reading_ahead)
        return;
    /* The quick layers come first, in a job of their own. */
    struct job plan = {0};
    ask_for_layers(builds,
                   LAYER_BIT(LAYER_EXECUTABLE) |
                       (contents_are_modest(&browser->session) ? LAYER_BIT(LAYER_CONTENTS) : 0),
                   &plan.layers);
    if (!plan.layers.layers) {
        ask_for_layers(builds, WHOLE_GRAPH, &plan.layers);
        if (!browser->findings.are_made &&
            (builds[AFTER]->possible_layers & LAYER_BIT(LAYER_GRAPH) || options->budgets.count))
            plan.finds_for = options;
    }
    if (!plan.layers.layers && !plan.finds_for && contents_are_modest(&browser->session))
        ask_for_layers(builds, LAYER_BIT(LAYER_SOURCES) | LAYER_BIT(LAYER_CODE), &plan.layers);
    if (plan.layers.layers || plan.finds_for)
        start(browser, &plan);
}

/* A build that has been published takes the place of the last, unless that is now the baseline. */
static void take_published(struct browser *browser, const struct job *job)
{
    const char **path = &browser->request.inputs[AFTER].path;
    if (!job->keeps_baseline || *path != browser->options->request.inputs[AFTER].path)
        workshop_discard(job->workshop, *path);
    *path = job->published;
}

static void take_results(struct browser *browser, struct job *job)
{
    if (job->tried_build) {
        trial_free(&browser->trial);
        browser->trial = job->trial;
        job->trial = (struct trial){0};
        return;
    }
    if (job->published)
        take_published(browser, job);
    struct session old = browser->session;
    browser->session = job->session;
    job->session = old;
    /* The user may have changed sides or measures while it ran. */
    bool is_current =
        job->is_swapped == browser->swapped && browser->session.measure == old.measure;
    session_set_measure(&browser->session, old.measure);
    if (job->is_swapped != browser->swapped)
        session_swap(&browser->session);
    if (is_current && (job->findings.are_made || job->reopens)) {
        findings_free(&browser->findings);
        browser->findings = job->findings;
        job->findings = (struct findings){0};
    }
    if (job->reopens)
        browser_pop_pointing(browser);
    if (browser->session.comparison != old.comparison)
        browser_refresh(browser);
}

static bool finish(struct browser *browser)
{
    struct job *job = browser->job;
    job_wait(job);
    browser->job = NULL;
    bool cancelled = progress_cancelled(&job->progress);
    bool succeeded = job->succeeded && !cancelled;
    if (succeeded) {
        take_results(browser, job);
    } else if (!cancelled) {
        browser_say(browser, "%s%s", job->reopens ? "Not reloaded: " : "", job->error.message);
        browser->stops_reading_ahead |= !job->is_awaited;
        browser->deferred = NULL;
    }
    job_free(job);
    return succeeded;
}

bool loading_finish(struct browser *browser)
{
    bool succeeded = finish(browser);
    loading_read_ahead(browser);
    return succeeded;
}

static void say_progress(struct browser *browser, const char *advice)
{
    browser->message.size = 0;
    job_describe(browser->job, &browser->message);
    browser->message.at[0] = (char)(browser->message.at[0] - 'a' + 'A');
    text_format(&browser->message, "%s  %s", browser->terminal.glyphs->ellipsis, advice);
}

/* False if a key that work yields to comes first, or `patience` milliseconds pass. */
static bool wait_for_job(struct browser *browser, int64_t patience)
{
    enum { REDRAW_PERIOD = 30 };
    for (int64_t start = milliseconds_now(), drawn = start; !browser->job->ended;) {
        int key = terminal_peek_key(&browser->terminal);
        /* A publish takes minutes. A stray key must neither end it, nor stand in the way of Esc. */
        if (key && browser->job->is_publishing && key != KEY_ESCAPE && key != 'q' && key != HUNG_UP)
            terminal_read_key(&browser->terminal, 0);
        else if (milliseconds_now() - start > patience || work_yields_to(key))
            return false;
        if (milliseconds_now() - drawn > REDRAW_PERIOD) {
            say_progress(browser, "Esc cancels");
            screen_show(browser);
            browser->message.size = 0;
            drawn = milliseconds_now();
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

/* A short wait keeps keys that were typed ahead in their order. */
static bool wait_or_defer(struct browser *browser, action *retry)
{
    enum { SHORT_WAIT = 250 };
    if (wait_for_job(browser, SHORT_WAIT)) {
        bool was_cancelled = progress_cancelled(&browser->job->progress);
        return loading_finish(browser) || was_cancelled;
    }
    browser->deferred = retry;
    browser_say(browser,
                "This will go on once it has loaded. Esc cancels; other keys go on browsing.");
    return false;
}

/* Starts a job for `missing`, which it frees, or else waits for the one that is running. True if a
 * job has ended, after which the caller must check again what is missing. */
static bool load(struct browser *browser, struct layer_request *missing, action *retry)
{
    /* Reading ahead gives way, unless it is quick or is reading some of this. */
    if (browser->job && !browser->job->ended &&
        !(browser->job->layers.layers & (missing->layers | LAYER_BIT(LAYER_EXECUTABLE)))) {
        browser->job->progress.cancelled = true;
        if (!wait_for_job(browser, INT64_MAX)) {
            layer_request_free(missing);
            return false;
        }
        finish(browser);
    }
    if (browser->job)
        layer_request_free(missing);
    else
        start(browser, &(struct job){.layers = *missing, .is_awaited = true});
    return wait_or_defer(browser, retry);
}

enum readiness loading_resolve(struct browser *browser, struct ask *ask, action *retry,
                               struct error *error)
{
    for (;;) {
        struct layer_request missing = {0};
        enum readiness readiness = ask_resolve(ask, browser->comparison->builds,
                                               browser->session.measure, &missing, error);
        if (readiness != ASK_NEEDS_LAYERS)
            layer_request_free(&missing);
        if (readiness != ASK_NEEDS_LAYERS || !load(browser, &missing, retry))
            return readiness;
    }
}

bool loading_has(struct browser *browser, unsigned layers, const struct selection *files,
                 action *retry)
{
    for (;;) {
        struct layer_request missing = {0};
        ask_for_layers(browser->comparison->builds, layers, &missing);
        if (files)
            ask_for_files(browser->comparison->builds, files, &missing);
        if (layer_request_is_empty(&missing))
            return true;
        if (!load(browser, &missing, retry))
            return false;
    }
}

bool loading_is_idle(struct browser *browser, action *retry)
{
    while (browser->job)
        if (!wait_or_defer(browser, retry))
            return false;
    return true;
}

bool loading_run(struct browser *browser, struct job *plan)
{
    plan->is_awaited = true;
    start(browser, plan);
    if (wait_for_job(browser, INT64_MAX))
        return loading_finish(browser);
    loading_cancel(browser);
    return false;
}

void loading_cancel(struct browser *browser)
{
    if (browser->job && browser->job->is_awaited)
        browser->job->progress.cancelled = true;
    browser->deferred = NULL;
    browser_say(browser, "Cancelled.");
}

int loading_read_key(struct browser *browser)
{
    enum { JOB_POLL = 5, PROGRESS_PERIOD = 100, HISTORY_PERIOD = 25, SIGNAL_POLL = 500 };
    for (int waited = 0;; waited += JOB_POLL) {
        if (browser->job && browser->job->ended && !browser->holds_job)
            return JOB_ENDED;
        int key = terminal_read_key(&browser->terminal, browser->job ? JOB_POLL : SIGNAL_POLL);
        browser->quits |= key == HUNG_UP;
        if (key ||
            (browser->job && waited >= (browser->history ? HISTORY_PERIOD : PROGRESS_PERIOD)))
            return key;
    }
}
