#include "tui/browse.h"

#include "tui/actions/keys.h"
#include "tui/browse_history.h"
#include "tui/browser/dialog.h"
#include "tui/browser/loading.h"
#include "tui/browser/screen.h"
#include "tui/views/list_view.h"

/* Asks which of an input's builds to open, and puts that in the request. */
static bool pick_build(struct browser *browser, const struct choices *choices, struct error *error)
{
    if (!browser->terminal.glyphs &&
        !terminal_start(&browser->terminal, browser->options->glyphs, error))
        return false;
    struct menu menu = {.title =
                            choices->side == BEFORE ? "Which is the baseline?" : "Which build?"};
    for (uint32_t i = 0; i < choices->paths.count; i++)
        VECTOR_PUSH(menu.items,
                    (struct menu_item){choices->paths.at[i], NULL, choices->paths.at[i]});
    const char *path = dialog_choose(browser, &menu);
    if (path)
        browser->request.inputs[choices->side].path =
            arena_copy(&browser->arena, bytes_of(path)).at;
    return path;
}

static bool open_session(struct browser *browser, struct error *error)
{
    for (bool picked = true; picked;) {
        struct choices choices = {0};
        bool opened = session_open(&browser->session, &browser->request, &choices, NULL, error);
        picked = !opened && choices.paths.count && pick_build(browser, &choices, error);
        free((void *)choices.paths.at);
        arena_free(&choices.arena);
        if (opened)
            return true;
    }
    return false;
}

static bool open_row(void *tree, struct visit visit)
{
    if (!visit.cut)
        list_set_open(tree, visit.row, true);
    return true;
}

static bool open_tree(struct browser *browser, struct error *error)
{
    const struct options *options = browser->options;
    struct ask ask = ask_new(QUESTION_TREE, &options->query);
    ask.query.tree.opens_files = true;
    if (!session_prepare(&browser->session, (struct ask *[]){&ask}, 1, NULL, error))
        return false;
    browser_refresh(browser);
    if (!list_view_open(browser, ask, error))
        return false;
    struct list_view *tree = list_first(browser);
    tree->ask.query.sort_is_optional = true;
    if (options->depth.value > 1) {
        table_walk(tree->table, ROOT_ROW, (struct extent){.depth = options->depth.value}, open_row,
                   tree);
        list_find_lines(tree, list_row(tree));
    }
    return true;
}

static void handle(struct browser *browser, int key)
{
    if (key == JOB_ENDED) {
        loading_finish(browser);
        action *deferred = browser->deferred;
        browser->deferred = NULL;
        if (deferred) {
            browser->message.size = 0;
            deferred(browser);
        }
    } else if (key == KEY_ESCAPE && browser->deferred) {
        loading_cancel(browser);
    } else if (key != KEY_NOTHING && key != RESIZED) {
        browser->deferred = NULL;
        browser->message.size = 0;
        keys_dispatch(browser, key);
    }
}

static void browse(struct browser *browser)
{
    screen_show(browser);
    loading_read_ahead(browser);
    while (!browser->quits && !browser->leaves) {
        if (browser->history)
            browser_refresh(browser);
        /* Keys that are waiting come first, so that holding one never queues up redraws. */
        if (!terminal_peek_key(&browser->terminal))
            screen_show(browser);
        handle(browser, loading_read_key(browser));
    }
}

static struct browser *browser_new(const struct options *options)
{
    struct browser *browser = memory_zeroed(1, sizeof *browser);
    browser->options = options;
    browser->request = options->request;
    browser->bindings = shared_bindings;
    browser->alone = SIDES;
    browser->own = options->query.own;
    return browser;
}

void browser_visit(struct browser *from, const char *baseline, const char *build,
                   enum measure measure)
{
    struct options options = *from->options;
    options.query.scope = NULL;
    options.budgets.count = 0;
    struct browser *browser = browser_new(&options);
    struct error error;
    browser->request.inputs[BEFORE].path = baseline;
    browser->request.inputs[AFTER].path = build;
    browser->request.measure = measure;
    browser->request.single = browser->is_in_history = true;
    browser->terminal = from->terminal;
    browser->exact = from->exact;
    if (open_session(browser, &error) && open_tree(browser, &error)) {
        browser_say(browser, "Esc goes back to the history; H follows a row through it.");
        browse(browser);
    } else {
        browser_say(from, "%s", error.message);
    }
    from->terminal = browser->terminal;
    from->quits = browser->quits;
    text_add(&from->followed, text_bytes(&browser->followed));
    browser_free(browser);
}

bool browser_run(const struct options *options, struct error *error)
{
    /* It is never freed: a job may still be using it when the program ends. */
    struct browser *browser = browser_new(options);
    const struct command *command = options->series.count ? command_find("history") : &browsing;
    if (!options_check(options, command, command_takes(command), error))
        return false;
    if (options->series.count)
        history_open(browser, options->query.scope);
    bool ready =
        (options->series.count || (open_session(browser, error) && open_tree(browser, error))) &&
        (browser->terminal.glyphs || terminal_start(&browser->terminal, options->glyphs, error));
    if (ready)
        browse(browser);
    terminal_stop();
    /* A publish must end before its folder is removed. */
    if (options->workshop)
        browser_stop_job(browser);
    return ready;
}
