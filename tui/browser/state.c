#include "tui/browser/state.h"

#include "model/graph/saves.h"
#include "model/lookup.h"
#include "tui/browser/screen.h"
#include "tui/commands.h"

#include <time.h>

const struct overlay overlays[] = {
    {"changed only", "what was added, removed or resized", CHANGE_NONE, false, SIDES},
    {"all", "unchanged rows too", CHANGE_NONE, true, SIDES},
    {"added", "only items that are new", CHANGE_ADDED, false, SIDES},
    {"removed", "only items that are gone", CHANGE_REMOVED, false, SIDES},
    {"resized", "only items that both builds have", CHANGE_RESIZED, false, SIDES},
    {"baseline alone", "the first build, as if it were the only one", CHANGE_NONE, false, BEFORE},
    {"build alone", "the second build, as if it were the only one", CHANGE_NONE, false, AFTER},
    {0},
};

static struct table *make_tree(struct browser *browser, const struct view *view,
                               struct error *error)
{
    (void)view;
    const struct comparison *comparison = browser_comparison(browser);
    const char *selected = browser->options->select;
    struct tree_query query = browser->query;
    query.all = browser->overlay->all;
    query.sieve.only = comparison->builds[BEFORE] ? browser->overlay->only : CHANGE_NONE;
    query.sieve.filter = browser->filter.size ? text_string(&browser->filter) : NULL;
    /* A build that has lost what was selected is shown whole. */
    struct selection root = {0};
    bool has_root = selected && lookup_name(comparison, selected, &root, error) == LOOKUP_FOUND;
    struct table *table =
        tree_new(comparison, &query, has_root ? &root : NULL, &browser->work.progress, error);
    selection_free(&root);
    if (table && browser->shows_savings)
        browser->shows_savings = saves_add_column(table, error);
    return table;
}

const struct view_class tree_view = {"Tree", IN_TREE, make_tree};

void browser_say(struct browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    browser->message.size = 0;
    text_format_list(&browser->message, format, arguments);
    va_end(arguments);
}

static int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Other keys are about what the work will show, so they wait for it. */
static bool supersedes_work(int key)
{
    return key == KEY_ESCAPE || key == HUNG_UP ||
           (key > 0 && key < 0x80 && strchr("qbsofxr?", key));
}

static void watch_work(struct progress *progress)
{
    enum { PATIENCE = 30 };
    struct browser *browser = progress->watcher;
    struct work *work = &browser->work;
    if (!work->label || milliseconds_now() - work->shown_at <
                            (work->yielding == YIELDS_TO_ANY_KEY ? PATIENCE / 3 : PATIENCE))
        return;
    int key = terminal_peek_key(&browser->terminal);
    if (work->yielding == YIELDS_TO_ANY_KEY
            ? key != 0
            : work->yielding == YIELDS_TO_COMMANDS && supersedes_work(key))
        progress->cancelled = true;
    work->shown_at = milliseconds_now();
    if (*work->label)
        screen_draw_work(browser);
}

void browser_begin_work(struct browser *browser, const char *label, enum yielding yielding)
{
    browser->work = (struct work){
        .progress = {.poll = watch_work, .watcher = browser}, label, yielding, milliseconds_now()};
    if (browser->views.count && browser_view(browser)->table)
        browser_view(browser)->table->progress = &browser->work.progress;
}

bool browser_end_work(struct browser *browser)
{
    bool ended = !progress_cancelled(&browser->work.progress);
    browser->work.label = NULL;
    browser->work.progress.cancelled = false;
    return ended;
}

static bool make_table(struct browser *browser, struct view *view, struct error *error)
{
    struct table *table = view->class->make(browser, view, error);
    if (!table)
        return false;
    struct error ignored;
    table->progress = &browser->work.progress;
    command_sort(table, view->sort, &ignored);
    return view_adopt(view, table);
}

bool browser_make(struct browser *browser, struct view *view)
{
    struct error error = {{0}};
    browser_begin_work(browser, "Working", YIELDS_TO_COMMANDS);
    bool made = make_table(browser, view, &error);
    if (!browser_end_work(browser))
        browser_say(browser, "Cancelled.");
    else if (!made)
        browser_say(browser, "%s", error.message);
    return made;
}

void browser_push(struct browser *browser, struct view *view)
{
    if (browser_make(browser, view))
        VECTOR_PUSH(browser->views, view);
    else
        view_free(view);
}

void browser_pop_to(struct browser *browser, uint32_t count)
{
    while (browser->views.count > count)
        view_free(browser->views.at[--browser->views.count]);
}

void browser_remake(struct browser *browser)
{
    struct comparison *old = browser->alone;
    const struct comparison *both = study_comparison(&browser->study);
    enum side alone = both->builds[BEFORE] ? browser->overlay->alone : SIDES;
    browser->alone = alone == SIDES ? NULL : comparison_new(NULL, both->builds[alone]);
    if (browser->findings.savings_of != browser_comparison(browser)->builds[AFTER])
        findings_drop_savings(&browser->findings);
    struct error error;
    browser_begin_work(browser, "Working", YIELDS_NEVER);
    if (!make_table(browser, browser->views.at[0], &error)) {
        browser_say(browser, "%s", error.message);
        browser->query = (struct tree_query){.grouping = &groupings[0]};
        browser->filter.size = 0;
        make_table(browser, browser->views.at[0], &error);
    }
    for (uint32_t i = 1; i < browser->views.count; i++)
        if (!make_table(browser, browser->views.at[i], &error))
            browser_pop_to(browser, i);
    browser_end_work(browser);
    comparison_free(old);
}

void browser_start_job(struct browser *browser)
{
    browser->job = job_start(&browser->study, browser->findings.are_made, browser->options,
                             browser->terminal.glyphs);
}

void browser_finish_job(struct browser *browser)
{
    struct study old = browser->study;
    struct error error = {{0}};
    findings_free(&browser->findings);
    job_finish(browser->job, &browser->study, &browser->findings, &error);
    browser->job = NULL;
    browser_remake(browser);
    study_free(&old);
    if (error.message[0])
        browser_say(browser, "%s", error.message);
    browser_start_job(browser);
}

bool browser_is_idle(struct browser *browser, action *retry)
{
    /* A short wait keeps keys that were typed ahead in their order. */
    enum { SHORT_WAIT = 250 };
    for (int64_t start = milliseconds_now(), drawn = start;
         browser->job && milliseconds_now() - start < SHORT_WAIT;) {
        if (job_has_ended(browser->job))
            browser_finish_job(browser);
        else if (supersedes_work(terminal_peek_key(&browser->terminal)))
            break;
        if (browser->job && milliseconds_now() - drawn > 30) {
            browser_say(browser, "Waiting for the graph%s", browser->terminal.glyphs->ellipsis);
            screen_draw(browser);
            terminal_show(NULL);
            browser->message.size = 0;
            drawn = milliseconds_now();
        }
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    }
    if (!browser->job)
        return true;
    browser->deferred = retry;
    browser_say(browser, "This will open when the graph has loaded. Any key goes on browsing.");
    return false;
}

int browser_read_key(struct browser *browser)
{
    enum { JOB_POLL = 5, PROGRESS_PERIOD = 100, SIGNAL_POLL = 500 };
    for (int waited = 0;; waited += JOB_POLL) {
        if (browser->job && job_has_ended(browser->job) && !browser->holds_job)
            return JOB_ENDED;
        int key = terminal_read_key(&browser->terminal, browser->job ? JOB_POLL : SIGNAL_POLL);
        browser->quits |= key == HUNG_UP;
        if (key || (browser->job && waited >= PROGRESS_PERIOD))
            return key;
    }
}
