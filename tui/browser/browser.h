/* Everything that the browser knows, and its stack of views. It all belongs to the main thread. */
#ifndef TUI_BROWSER_BROWSER_H
#define TUI_BROWSER_BROWSER_H

#include "model/base/treemap.h"
#include "tui/browser/job.h"
#include "tui/browser/view.h"
#include "tui/commands/options.h"
#include "tui/system/terminal.h"

/* Which keys cancel a piece of work. */
enum yielding { YIELDS_TO_ANY_KEY, YIELDS_TO_COMMANDS, YIELDS_NEVER };

/* Long work on the browser's own thread: see work.h. */
struct work {
    struct progress progress;
    const char *label; /* NULL when there is none */
    enum yielding yielding;
    int64_t shown_at;
};

struct browser {
    const struct options *options;
    struct open_request request;
    struct terminal terminal;
    const struct binding *bindings; /* the keys that all views of rows share */
    struct motion motion;           /* of the last key's binding */

    struct session session;
    bool swapped;
    enum side alone;                     /* the one build that is shown, or SIDES for both */
    const struct comparison *comparison; /* the one that the views show; NULL in a history */
    struct history *history; /* the one on the screen, in place of a session; its view owns it */
    struct findings findings;
    struct trial trial;                    /* the latest */
    const struct comparison *iterators_of; /* see generated_name.h */
    struct map iterators[SIDES];

    struct job *job;
    bool stops_reading_ahead; /* reading ahead has failed once */
    bool holds_job;           /* a dialog is open, and the rows under it must stay as they are */
    action *deferred;         /* to run when the job ends */
    enum question_id wanted_question; /* for that action */
    struct query wanted_query;

    VECTOR(struct view *) views; /* the first is the tree, and the last is on the screen */
    struct rectangle body; /* where the rows or the map were last drawn, with their title line */
    struct work work;
    const char *own; /* as in a query, for each question that is asked */
    bool exact;
    uint32_t tab; /* the tab that Tab last asked for, if that could not open; else 0 */
    struct text search;
    struct text message; /* in place of the hints, until the next key */
    bool quits;
    bool is_in_history;   /* this browser shows one step of another's history */
    bool leaves;          /* the user has asked to go back to that history */
    struct text followed; /* the name of a row to follow there */
    struct arena arena;
};

static inline struct view *browser_view(const struct browser *browser)
{
    return VECTOR_LAST(browser->views);
}

static inline struct chosen browser_chosen(const struct browser *browser)
{
    return browser_view(browser)->class->chosen(browser_view(browser));
}

void browser_say(struct browser *browser, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void browser_quit(struct browser *browser);

/* Cancels the job, if there is one, and waits for it to end. Its results are dropped. */
void browser_stop_job(struct browser *browser);

/* The key's row in a table of bindings, which may be NULL; or NULL. */
const struct binding *binding_find(const struct binding *binding, int key);

/* What a key does in the view on top: its own binding, a list's or a shared one; or NULL. */
const struct binding *browser_binding(const struct browser *browser, int key);

/* It first ends any job. */
void browser_free(struct browser *browser);

void browser_push(struct browser *browser, struct view *view);
void browser_pop(struct browser *browser);
void browser_pop_to(struct browser *browser, uint32_t count);

/* Closes the first view that points at items, and all above it. */
void browser_pop_pointing(struct browser *browser);

/* Brings every view up to date, after the session, `alone` or the history has changed. */
void browser_refresh(struct browser *browser);

#endif
