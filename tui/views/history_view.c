#include "tui/views/history_view.h"

#include "model/base/parallel.h"
#include "model/history/series_tables.h"
#include "tui/browser/screen.h"
#include "tui/print/chart.h"
#include "tui/views/header.h"
#include "tui/views/rows.h"

static void *fill(void *argument)
{
    struct history_view *view = argument;
    history_fill(&view->history);
    view->is_filling = false;
    return NULL;
}

void history_view_resume(struct history_view *view)
{
    if (view->has_thread)
        return;
    view->history.progress.cancelled = false;
    view->is_filling = true;
    view->has_thread = parallel_start(&view->thread, fill, view);
    if (!view->has_thread)
        fill(view);
}

void history_view_pause(struct history_view *view)
{
    view->history.progress.cancelled = true;
    if (view->has_thread)
        pthread_join(view->thread, NULL);
    view->has_thread = false;
}

static void remake_lists(struct history_view *view)
{
    static const struct question whole = {.is_read_whole = true};
    struct list_view *builds = &view->lists[TAB_BUILDS];
    struct table *growth = series_growth_table(&view->history.series);
    bool is_first = !builds->table;
    builds->ask.question = view->lists[TAB_GROWTH].ask.question = &whole;
    list_show(builds, series_steps_table(&view->history.series), NULL);
    builds->cursor = is_first ? builds->lines.count - 1 : builds->cursor;
    growth->headless = growth->row_count > 1;
    list_show(&view->lists[TAB_GROWTH], growth, NULL);
    view->version = view->history.version;
}

/* Returns the line below it. */
static int draw_header(struct browser *browser, const struct history_view *view)
{
    const struct terminal *terminal = &browser->terminal;
    const struct history *history = &view->history;
    const struct series *series = &history->series;
    struct phrase phrase = {0};
    int x = 1 + terminal_write(terminal, (struct point){1, 0}, terminal->width, STYLE_BOLD,
                               BYTES("whybig  "));
    text_format(&phrase.text, "%s size of %s", series->measure,
                series->subject ? series->subject : "each build");
    terminal_write(terminal, (struct point){x, 0}, terminal->width - 1 - x, STYLE_PLAIN,
                   text_bytes(&phrase.text));
    x = header_draw_tab(terminal, 1, "Builds", view->tab == TAB_BUILDS);
    x = header_draw_tab(terminal, x, "Growth", view->tab == TAB_GROWTH);
    if (view->is_filling)
        terminal_write(terminal, (struct point){x + 1, 1}, terminal->width, STYLE_ACCENT,
                       BYTES("reading builds"));
    phrase.text.size = 0;
    series_write_lead(series, &phrase);
    int y = 2 + screen_write_wrapped(terminal, 2, 2, STYLE_BOLD,
                                     history->problem ? bytes_of(history->problem)
                                                      : text_bytes(&phrase.text));
    phrase_free(&phrase);
    for (uint32_t i = 0; i < history->verdicts.count; i++)
        if (history->verdicts.at[i].status != EXIT_FINE)
            return 4 + screen_write_wrapped(terminal, 4, 1, STYLE_GAIN,
                                            bytes_of(history->verdicts.at[i].sentence));
    return y > 4 ? y : 4;
}

static int draw_chart(const struct browser *browser, const struct history_view *view, int y)
{
    const struct terminal *terminal = &browser->terminal;
    const struct list_view *builds = &view->lists[TAB_BUILDS];
    struct chart chart = {&view->history.series, terminal->glyphs, terminal->width - 2,
                          (terminal->height - y) / 4};
    struct text text = {0};
    for (int line = 0; line < chart.height; line++, text.size = 0) {
        chart_write_line(chart, line, &text);
        terminal_write(terminal, (struct point){1, y++}, chart.width, STYLE_PLAIN,
                       text_bytes(&text));
    }
    text_free(&text);
    for (uint32_t step = 0; step < builds->lines.count; step++)
        if (list_is_marked(builds, builds->lines.at[step]))
            terminal_write(terminal, (struct point){1 + chart_position(chart, step), y}, 1,
                           STYLE_BOLD, BYTES("*"));
    if (view->tab == TAB_BUILDS)
        terminal_write(terminal, (struct point){1 + chart_position(chart, builds->cursor), y}, 1,
                       STYLE_BOLD, BYTES("^"));
    return y + 1;
}

void history_view_draw(struct browser *browser, struct view *shown)
{
    struct history_view *view = (struct history_view *)shown;
    const struct terminal *terminal = &browser->terminal;
    pthread_mutex_lock(&view->history.lock);
    if (!view->lists[TAB_BUILDS].table || view->version != view->history.version)
        remake_lists(view);
    int top = draw_chart(browser, view, draw_header(browser, view));
    pthread_mutex_unlock(&view->history.lock);
    int bottom = terminal->height - 4;
    browser->body = (struct rectangle){
        .top = top, .width = terminal->width, .height = bottom - top > 2 ? bottom - top : 2};
    struct list_view *list = &view->lists[view->tab];
    rows_draw(browser, &list->view);
    struct text text = {0};
    table_write_name(list->table, list_row(list), NAME_FULL, &text);
    text_add_string(&text, "  ");
    table_write_remark(list->table, list_row(list), &text);
    terminal_fill((struct point){1, bottom}, terminal->width - 2, STYLE_DIM,
                  terminal->glyphs->rule);
    screen_write_wrapped(terminal, bottom + 1, 2, STYLE_PLAIN, text_bytes(&text));
    text_free(&text);
}

struct chosen history_view_chosen(struct view *shown)
{
    struct history_view *view = (struct history_view *)shown;
    return (struct chosen){.list = &view->lists[view->tab],
                           .row = list_row(&view->lists[view->tab])};
}

void history_view_free(struct view *shown)
{
    struct history_view *view = (struct history_view *)shown;
    history_view_pause(view);
    for (enum history_tab tab = 0; tab < HISTORY_TABS; tab++)
        list_release(&view->lists[tab]);
    history_free(&view->history);
    free(view);
}
