#include "tui/browse_history.h"

#include "model/history/series_tables.h"
#include "tui/browse.h"
#include "tui/browser/loading.h"
#include "tui/browser/screen.h"
#include "tui/commands/run.h"
#include "tui/views/history_view.h"
#include "tui/views/list_keys.h"

static struct history_view *shown(const struct browser *browser)
{
    return (struct history_view *)browser_view(browser);
}

/* Only the history on the screen is being filled, so that few builds are in memory. */
static void fill_shown(struct browser *browser)
{
    browser->history = &shown(browser)->history;
    browser_refresh(browser);
    loading_read_ahead(browser);
}

static void follow(struct browser *browser, struct bytes name)
{
    history_open(browser, arena_copy(&browser->arena, name).at);
}

static void open_builds_chosen(struct browser *browser)
{
    struct history_view *view = shown(browser);
    const struct list_view *list = &view->lists[TAB_BUILDS];
    const struct series *series = &view->history.series;
    uint32_t first = UINT32_MAX;
    uint32_t last = list->cursor;
    browser_say(browser, "Opening%s", browser->terminal.glyphs->ellipsis);
    screen_show(browser);
    browser->message.size = 0;
    browser_stop_job(browser);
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
    if (!browser->quits)
        fill_shown(browser);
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
        browser_stop_job(browser);
        browser_pop(browser);
        fill_shown(browser);
    }
}

static const struct binding bindings[] = {
    {.keys = {KEY_RETURN},
     .shown = "Enter",
     .hint = "open",
     .help = "Compare this build with the last, or the two marked builds. Under Growth, follow "
             "this row",
     .run = enter},
    {.keys = {'H'}, .run = enter},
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
    {.run = NULL},
};

void history_open(struct browser *browser, const char *subject)
{
    static const struct view_class class = {.draw = history_view_draw,
                                            .bindings = bindings,
                                            .list_bindings = list_bindings,
                                            .only_keys = "\r\t\033jlgmeyu?q\f",
                                            .chosen = history_view_chosen,
                                            .refresh = history_view_refresh,
                                            .free = history_view_free};
    struct history_view *view = memory_zeroed(1, sizeof *view);
    view->view.class = &class;
    command_start_history(&view->history, browser->options, subject);
    browser_stop_job(browser);
    browser_push(browser, &view->view);
    fill_shown(browser);
}
