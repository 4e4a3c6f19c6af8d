#include "tui/browse_history.h"

#include "model/history/series_tables.h"
#include "tui/actions/actions.h"
#include "tui/actions/keys.h"
#include "tui/browse.h"
#include "tui/browser/screen.h"
#include "tui/commands/history_command.h"
#include "tui/views/history_view.h"
#include "tui/views/list_keys.h"
#include "tui/views/text_view.h"

static const struct view_class history_class;

static struct history_view *shown(const struct browser *browser)
{
    return (struct history_view *)browser_view(browser);
}

/* Only the history on the screen is being filled, so that few builds are in memory. */
static bool open_history(struct browser *browser, const char *subject, struct error *error)
{
    struct history_view *view = memory_zeroed(1, sizeof *view);
    view->view.class = &history_class;
    if (browser->views.count)
        history_view_pause(shown(browser));
    browser_push(browser, &view->view);
    if (!history_command_start(&view->history, browser->options, subject, error))
        return false;
    history_view_resume(view);
    return true;
}

static void follow(struct browser *browser, struct bytes name)
{
    struct error ignored;
    open_history(browser, arena_copy(&browser->arena, name).at, &ignored);
}

static void open_builds_chosen(struct browser *browser)
{
    struct history_view *view = shown(browser);
    const struct list_view *list = &view->lists[TAB_BUILDS];
    const struct series *series = &view->history.series;
    uint32_t first = UINT32_MAX;
    uint32_t last = list->cursor;
    browser_say(browser, "Opening%s", browser->terminal.glyphs->ellipsis);
    screen_write_wrapped(&browser->terminal, browser->terminal.height - 1, 1, STYLE_BOLD,
                         text_bytes(&browser->message));
    terminal_show(NULL);
    browser->message.size = 0;
    history_view_pause(view);
    for (uint32_t step = 0; step < list->lines.count; step++) {
        if (list_is_marked(list, list->lines.at[step])) {
            last = first == UINT32_MAX ? last : step;
            first = first == UINT32_MAX ? step : first;
        }
    }
    /* With one build marked, the span is from there to the cursor. */
    uint32_t other = first == UINT32_MAX || first == last ? series_baseline(series, last) : first;
    bool is_reversed = other != UINT32_MAX && other > last;
    browser_visit(
        browser, other == UINT32_MAX ? NULL : series->steps.at[is_reversed ? last : other].path,
        series->steps.at[is_reversed ? other : last].path, history_measure(&view->history));
    if (browser->followed.size)
        follow(browser, text_bytes(&browser->followed));
    else if (!browser->quits)
        history_view_resume(view);
    browser->followed.size = 0;
}

static void enter(struct browser *browser)
{
    struct chosen chosen = browser_chosen(browser);
    if (shown(browser)->tab == TAB_BUILDS)
        open_builds_chosen(browser);
    else if (chosen.row != ROOT_ROW)
        follow(browser, bytes_of(series_growth_name(chosen.list->table, chosen.row)));
}

static void next_tab(struct browser *browser)
{
    shown(browser)->tab = shown(browser)->tab == TAB_BUILDS ? TAB_GROWTH : TAB_BUILDS;
}

static void go_back(struct browser *browser)
{
    if (!list_clear_marks(browser_chosen(browser).list) && browser->views.count > 1) {
        browser_pop(browser);
        history_view_resume(shown(browser));
    }
}

static void mark(struct browser *browser)
{
    keys_find(list_bindings, 'm')->run(browser);
}

static action show_help;

static const struct binding bindings[] = {
    {.keys = {KEY_RETURN},
     .shown = "Enter",
     .hint = "open",
     .help = "Compare this build with the last, or the two marked builds. Under Growth, follow "
             "this row",
     .run = enter},
    {.keys = {'H'}, .run = enter},
    {.keys = {'m'}, .hint = "mark", .run = mark},
    {.keys = {KEY_TAB},
     .shown = "Tab",
     .hint = "next tab",
     .help = "The builds, or what grew over all of them",
     .run = next_tab},
    {.keys = {KEY_ESCAPE, KEY_ERASE},
     .shown = "Esc",
     .hint = "back",
     .help = "Clear the marks, or go back",
     .run = go_back},
    {.keys = {'?'}, .hint = "help", .run = show_help},
    {.run = NULL},
};

/* The keys of other views that work here too. */
static const struct binding *find_borrowed(int key)
{
    const struct binding *binding = key == 't' ? NULL : keys_find(list_bindings, key);
    return binding || key > INT8_MAX || !strchr("eyuq\f", key) ? binding
                                                               : keys_find(shared_bindings, key);
}

static void show_help(struct browser *browser)
{
    struct text page = {0};
    keys_write_bindings(bindings, &page);
    for (const char *key = "jlgmeyuq"; *key; key++)
        text_format(&page, "%s\t%s\n", find_borrowed(*key)->shown, find_borrowed(*key)->help);
    text_view_open(browser, "Keys", page);
}

static const char *hinted_keys(const struct view *view)
{
    return ((const struct history_view *)view)->tab == TAB_BUILDS ? "\rm\te\033?q" : "\r\te\033?q";
}

static const struct view_class history_class = {.draw = history_view_draw,
                                                .hinted_keys = hinted_keys,
                                                .bindings = bindings,
                                                .chosen = history_view_chosen,
                                                .free = history_view_free};

static void handle(struct browser *browser, int key)
{
    const struct binding *binding = keys_find(bindings, key);
    browser->message.size = 0;
    if (browser_view(browser)->class != &history_class)
        keys_dispatch(browser, key);
    else if (binding || (binding = find_borrowed(key)))
        binding->run(browser);
}

bool history_browse(const struct options *options, struct error *error)
{
    enum { FILLING_PERIOD = 30, IDLE_PERIOD = 500 };
    struct browser *browser = browser_new(options);
    browser->comparison = comparison_new(NULL, build_new(""), ACCOUNTING_INPUT);
    bool is_ready = open_history(browser, options->query.scope, error) &&
                    terminal_start(&browser->terminal, options->glyphs, error);
    while (is_ready && !browser->quits) {
        bool is_filling =
            browser_view(browser)->class == &history_class && shown(browser)->is_filling;
        screen_draw(browser);
        terminal_show(NULL);
        int key = terminal_read_key(&browser->terminal, is_filling ? FILLING_PERIOD : IDLE_PERIOD);
        browser->quits = key == HUNG_UP;
        if (key != KEY_NOTHING && key != RESIZED)
            handle(browser, key);
    }
    terminal_stop();
    return is_ready;
}
