#include "tui/views/header.h"

#include "tui/browser/screen.h"
#include "tui/print/summary.h"
#include "tui/views/list.h"
#include "tui/views/tabs.h"

/* Draws the total at the right edge, and returns the x at which it begins. */
static int draw_total(const struct browser *browser)
{
    const struct terminal *terminal = &browser->terminal;
    const struct comparison *comparison = browser->comparison;
    const char *label = comparison_measure_name(comparison);
    struct text text = {0};
    text_format(&text, "%s ", label);
    summary_sizes(comparison, comparison->totals, terminal->glyphs, browser->exact, &text);
    int x = terminal->width - 1 - terminal_measure(terminal, text_bytes(&text));
    x = x > 1 ? x : 1;
    int used =
        terminal_write(terminal, (struct point){x, 0}, terminal->width, STYLE_DIM, bytes_of(label));
    terminal_write(terminal, (struct point){x + used, 0}, terminal->width, STYLE_BOLD,
                   text_since(&text, strlen(label)));
    text_free(&text);
    return x;
}

static void draw_builds(struct browser *browser)
{
    const struct terminal *terminal = &browser->terminal;
    const struct comparison *comparison = browser->comparison;
    int end =
        comparison_traits(comparison) & BUILD_GRAPH_ONLY ? terminal->width : draw_total(browser);
    struct text text = {0};
    summary_builds(comparison, terminal->glyphs, &text);
    int x = 1;
    if (terminal_measure(terminal, text_bytes(&text)) + (int)strlen("whybig  ") < end - 1)
        x += terminal_write(terminal, (struct point){x, 0}, end, STYLE_BOLD, BYTES("whybig  "));
    terminal_write(terminal, (struct point){x, 0}, end - x - 1, STYLE_PLAIN, text_bytes(&text));
    text_free(&text);
}

int header_draw_tab(const struct terminal *terminal, int x, const char *name, bool is_current)
{
    struct text text = {0};
    text_format(&text, is_current ? "[%s]" : " %s ", name);
    x += terminal_write(terminal, (struct point){x, 1}, terminal->width,
                        is_current ? STYLE_BOLD : STYLE_DIM, text_bytes(&text));
    text_free(&text);
    return x;
}

void header_draw_job(const struct browser *browser, int x)
{
    struct text status = {0};
    if (browser->job)
        job_describe(browser->job, &status);
    terminal_write(&browser->terminal, (struct point){x, 1}, browser->terminal.width, STYLE_ACCENT,
                   text_bytes(&status));
    text_free(&status);
}

/* A view that is not always on offer gets a tab while it is on top. */
static void draw_tabs(struct browser *browser)
{
    const char *current = browser_view(browser)->name;
    bool is_on_offer = false;
    int x = 1;
    struct tabs tabs = tabs_on_offer(browser->comparison);
    for (uint32_t i = 0; i < tabs.count; i++) {
        bool is_current = strcmp(tab_name(tabs.at[i]), current) == 0;
        is_on_offer |= is_current;
        x = header_draw_tab(&browser->terminal, x, tab_name(tabs.at[i]), is_current);
    }
    if (!is_on_offer)
        x = header_draw_tab(&browser->terminal, x, current, true);
    header_draw_job(browser, x + 1);
}

/* The line is there from the start, so that the rows do not move when the graph arrives. */
static int draw_cause(struct browser *browser, int y)
{
    const struct terminal *terminal = &browser->terminal;
    struct bytes cause = text_bytes(&browser->findings.cause.text);
    bool may_come = !browser->findings.are_made &&
                    browser->comparison->builds[AFTER]->possible_layers & LAYER_BIT(LAYER_GRAPH);
    if (!browser->comparison->builds[BEFORE] || (cause.size == 0 && !may_come))
        return y;
    int used =
        terminal_write_sentence(terminal, (struct point){1, y}, terminal->width - 2, STYLE_BOLD,
                                cause.size ? cause : bytes_of(terminal->glyphs->ellipsis));
    screen_write_source(terminal, (struct point){used + 1, y}, STYLE_DIM,
                        text_bytes(&browser->findings.source));
    return y + 1;
}

int header_draw(struct browser *browser)
{
    const struct terminal *terminal = &browser->terminal;
    const struct list_view *list = browser_chosen(browser).list;
    draw_builds(browser);
    draw_tabs(browser);
    int y = 2;
    if (list == list_first(browser))
        y = draw_cause(browser, y);
    else if (!list->ask.question->has_tab)
        y += screen_write_wrapped(terminal, y, 1, STYLE_BOLD, bytes_of(list->table->title));
    int last = 2 + terminal->height / 5;
    const struct budgets *budgets = &browser->findings.budgets;
    const char *fault = budgets_fault(budgets);
    y += screen_write_wrapped(terminal, y, last - y < 2 ? last - y : 2,
                              fault && !budgets->problem ? STYLE_GAIN | STYLE_BOLD : STYLE_ACCENT,
                              bytes_of(fault            ? fault
                                       : budgets->count ? "Within every budget."
                                                        : ""));
    lines notes = {0};
    summary_notes(browser->comparison, list->table, &notes);
    for (uint32_t i = 0; i < notes.count; i++)
        y += screen_write_wrapped(terminal, y, last - y, STYLE_ACCENT, bytes_of(notes.at[i]));
    free((void *)notes.at);
    return y;
}
