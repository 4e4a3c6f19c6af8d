#include "tui/browser/browser.h"

#include "tui/browser/dialog.h"
#include "tui/browser/keys.h"
#include "tui/browser/screen.h"
#include "tui/commands.h"

/* Asks which of an input's builds to open, and puts that in the request. */
static bool pick_build(struct browser *browser, const struct choices *choices, struct arena *arena,
                       struct error *error)
{
    if (!browser->terminal.glyphs &&
        !terminal_start(&browser->terminal, browser->options->glyphs, error))
        return false;
    struct menu_item *items = arena_zeroed(arena, choices->paths.count, sizeof *items);
    for (uint32_t i = 0; i < choices->paths.count; i++)
        items[i].name = choices->paths.at[i];
    struct menu menu = {choices->side == BEFORE ? "Which is the baseline?" : "Which build?", items,
                        choices->paths.count, 0, 0};
    if (!dialog_choose(browser, &menu))
        return false;
    browser->request.inputs[choices->side].path =
        arena_copy(arena, bytes_of(items[menu.chosen].name)).at;
    return true;
}

static bool open_study(struct browser *browser, struct arena *arena, struct error *error)
{
    for (bool picked = true; picked;) {
        struct choices choices = {0};
        bool opened = open_builds(&browser->request, browser->study.builds, &choices, error);
        picked = !opened && choices.paths.count && pick_build(browser, &choices, arena, error);
        free((void *)choices.paths.at);
        arena_free(&choices.arena);
        if (opened)
            return true;
    }
    return false;
}

/* What the options need before the first screen can be drawn. */
static bool read_for_options(struct browser *browser, struct error *error)
{
    const struct options *options = browser->options;
    const struct grouping *grouping = browser->query.grouping;
    browser->shows_savings = options_sort_by_savings(options);
    unsigned wants =
        (grouping->whole_file || options->request.inputs[AFTER].binary ? WANT_BINARY : 0) |
        (grouping->reads_contents || options->query.sieve.section ? WANT_FILES : 0) |
        (browser->shows_savings ? WANT_GRAPH | WANT_TARGETS : 0);
    struct selection root = {0};
    bool read = study_complete(&browser->study, wants, NULL, error) &&
                (!options->select || study_find(&browser->study, options->select, &root, error));
    selection_free(&root);
    if (read)
        study_add_inlined(&browser->study, BYTES(""), NULL);
    return read;
}

static bool make_first_view(struct browser *browser, struct error *error)
{
    const struct options *options = browser->options;
    browser->overlay = overlays;
    while (browser->overlay->only != options->query.sieve.only ||
           browser->overlay->all != (options->query.all && !options->query.sieve.only))
        browser->overlay++;
    text_add_string(&browser->filter,
                    options->query.sieve.filter ? options->query.sieve.filter : "");
    study_comparison(&browser->study);
    struct view *view = view_new(&tree_view);
    VECTOR_PUSH(browser->views, view);
    view->sort = options->sort;
    struct table *table = tree_view.make(browser, view, error);
    return table && command_sort(table, view->sort, error) && view_adopt(view, table);
}

static void handle(struct browser *browser, int key)
{
    action *deferred = browser->deferred;
    if (key == JOB_ENDED) {
        browser_finish_job(browser);
        if (deferred && !browser->job) {
            browser->deferred = NULL;
            browser->message.size = 0;
            deferred(browser);
        }
    } else if (key != KEY_NOTHING && key != RESIZED) {
        browser->deferred = NULL;
        browser->message.size = 0;
        keys_dispatch(browser, key);
    }
}

static void browse(struct browser *browser)
{
    screen_draw(browser);
    terminal_show(NULL);
    browser_start_job(browser);
    while (!browser->quits) {
        /* Keys that are waiting come first, so that holding one never queues up redraws. */
        if (!terminal_peek_key(&browser->terminal)) {
            screen_draw(browser);
            terminal_show(NULL);
        }
        handle(browser, browser_read_key(browser));
    }
}

bool browser_run(const struct options *options, struct error *error)
{
    /* It is never freed: a job may still be using it when the program ends. */
    struct browser *browser = memory_zeroed(1, sizeof *browser);
    browser->options = options;
    browser->request = options->request;
    browser->query = options->query;
    browser->query.grouping = options->query.grouping ? options->query.grouping : &groupings[0];
    bool ready =
        open_study(browser, &browser->arena, error) && read_for_options(browser, error) &&
        make_first_view(browser, error) &&
        (browser->terminal.glyphs || terminal_start(&browser->terminal, options->glyphs, error));
    if (ready)
        browse(browser);
    terminal_stop();
    return ready;
}
