#include "tui/views/history_view.h"

#include "tui/browser/screen.h"
#include "tui/print/chart.h"
#include "tui/views/header.h"
#include "tui/views/rows.h"

bool history_view_refresh(struct browser *browser, struct view *shown)
{
    static const enum question_id asked[HISTORY_TABS] = {QUESTION_STEPS, QUESTION_GROWTH};
    struct history_view *view = (struct history_view *)shown;
    struct list_view *builds = &view->lists[TAB_BUILDS];
    struct error ignored;
    bool is_first = !builds->table;
    pthread_mutex_lock(&view->history.lock);
    bool is_stale = is_first || view->version != view->history.version;
    for (enum history_tab tab = 0; is_stale && tab < HISTORY_TABS; tab++) {
        struct list_view *list = &view->lists[tab];
        list->ask =
            (struct ask){.question = &questions[asked[tab]], .series = &view->history.series};
        list_answer(browser, list, &list->ask, &ignored);
    }
    view->version = view->history.version;
    pthread_mutex_unlock(&view->history.lock);
    builds->cursor = is_first ? builds->lines.count - 1 : builds->cursor;
    return true;
}

/* Returns the first line below the header. */
static int draw_header(struct browser *browser, const struct history_view *view)
{
    const struct terminal *terminal = &browser->terminal;
    const struct history *history = &view->history;
    const struct series *series = &history->series;
    struct phrase phrase = {0};
    int x = 1 + terminal_write(terminal, (struct point){1, 0}, terminal->width, STYLE_BOLD,
                               BYTES("whybig  "));
    series_write_title(series, &phrase.text);
    terminal_write(terminal, (struct point){x, 0}, terminal->width - 1 - x, STYLE_PLAIN,
                   text_bytes(&phrase.text));
    x = 1;
    for (enum history_tab tab = 0; tab < HISTORY_TABS; tab++)
        x = header_draw_tab(terminal, x, view->lists[tab].ask.question->name, tab == view->tab);
    header_draw_job(browser, x + 1);
    phrase.text.size = 0;
    series_write_lead(series, &phrase);
    screen_write_wrapped(terminal, 2, 2, STYLE_BOLD,
                         history->problem ? bytes_of(history->problem) : text_bytes(&phrase.text));
    phrase_free(&phrase);
    const char *fault = budgets_fault(&history->verdicts);
    return 4 + screen_write_wrapped(terminal, 4, 1, STYLE_GAIN, bytes_of(fault ? fault : ""));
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
    int top = draw_chart(browser, view, draw_header(browser, view));
    pthread_mutex_unlock(&view->history.lock);
    int bottom = terminal->height - 4;
    browser->body = (struct rectangle){
        .top = top, .width = terminal->width, .height = bottom - top > 2 ? bottom - top : 2};
    struct list_view *list = &view->lists[view->tab];
    shown->hinted_keys = list->ask.question->next_keys;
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
    for (enum history_tab tab = 0; tab < HISTORY_TABS; tab++)
        list_release(&view->lists[tab]);
    history_free(&view->history);
    free(view);
}
