#include "tui/commands/history_command.h"

#include "model/history/series_tables.h"
#include "tui/print/chart.h"
#include "tui/print/printer.h"
#include "tui/system/ticker.h"

#include <errno.h>
#include <unistd.h>

bool history_command_start(struct history *history, const struct options *options,
                           const char *subject, struct error *error)
{
    static const char *const taken[] = {"format", "output",  "select", "own",   "measure", "vm",
                                        "budget", "budgets", "top",    "depth", NULL};
    *history = (struct history){.query = {.scope = subject, .own = options->query.own},
                                .measure = options->request.measure,
                                .budgets = options->budgets.at,
                                .budget_count = options->budgets.count};
    history_start(history, options->series.at, options->series.count);
    for (uint32_t i = 0; i < options->series.count; i++) {
        const char *path = options->series.at[i];
        if (strcmp(path, "-") == 0)
            return error_set(error,
                             "a history may read a build twice, so none can come from a pipe");
        if (access(path, F_OK) != 0 && errno == ENOENT)
            return error_set(error, "%s: %s", path, strerror(errno));
    }
    return options_check_names(options, taken, "a history", error);
}

static void add_for_people(struct document *document, const struct history *history,
                           const struct options *options, bool has_chart)
{
    enum { CHART_WIDTH = 79, CHART_HEIGHT = 5, TOP = 10 };
    const struct series *series = &history->series;
    series_write_lead(series, &document->lead);
    document->title = arena_format(&document->arena, "%s size of %s", series->measure,
                                   series->subject ? series->subject : "each build");
    for (int line = 0; has_chart && line < CHART_HEIGHT; line++) {
        struct text text = {0};
        chart_write_line((struct chart){series, document->glyphs, CHART_WIDTH, CHART_HEIGHT}, line,
                         &text);
        VECTOR_PUSH(document->opening, arena_copy(&document->arena, text_bytes(&text)).at);
        text_free(&text);
    }
    struct table *growth = series_growth_table(series);
    if (growth->row_count > 1)
        document_add(document, growth, "growth", growth->title)->extent =
            (struct extent){.depth = options->depth.value > 1,
                            .top = options->top.given ? options->top.value : TOP};
    for (uint32_t i = 0; i < history->verdicts.count; i++) {
        VECTOR_PUSH(document->notes, history->verdicts.at[i].sentence);
        if (history->verdicts.at[i].status != EXIT_FINE)
            VECTOR_PUSH(document->faults, history->verdicts.at[i].sentence);
    }
}

static enum exit_status status_of(const struct history *history, struct error *error)
{
    enum exit_status status = EXIT_FINE;
    for (uint32_t i = 0; i < history->verdicts.count; i++) {
        struct verdict_line verdict = history->verdicts.at[i];
        status = verdict.status > status ? verdict.status : status;
        if (verdict.status == EXIT_OVER_BUDGET)
            process_complain(verdict.sentence);
        if (verdict.status == EXIT_TROUBLE)
            error_format(error, "%s", verdict.sentence);
    }
    for (uint32_t i = history->series.steps.count; i > 0; i--) {
        if (history->series.steps.at[i - 1].problem) {
            error_format(error, "%s", history->series.steps.at[i - 1].problem);
            status = EXIT_TROUBLE;
        }
    }
    return status;
}

/* Nothing is freed: the program ends next. */
enum exit_status history_command_run(const struct options *options, struct error *error)
{
    const struct printer *printer =
        options->format ? options->format : printer_for(options->output);
    printer = printer ? printer : &text_printer;
    struct history history;
    if (!history_command_start(&history, options, options->query.scope, error))
        return EXIT_TROUBLE;
    history.pass = PASS_CAUSES;
    history.steps_taken = ticker_stage("comparing builds");
    history_fill(&history);
    if (history.problem) {
        error_format(error, "%s", history.problem);
        return EXIT_TROUBLE;
    }
    struct document document = {.glyphs = options->glyphs};
    document_add(&document, series_steps_table(&history.series), "builds", "");
    if (printer->for_people)
        add_for_people(&document, &history, options, printer == &text_printer);
    return printer_write(printer, &document, options->output, NULL, error)
               ? status_of(&history, error)
               : EXIT_TROUBLE;
}
