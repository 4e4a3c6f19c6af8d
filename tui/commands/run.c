#include "tui/commands/run.h"

#include "model/advice/advice.h"
#include "model/advice/trial.h"
#include "model/base/parallel.h"
#include "tui/commands/comment.h"
#include "tui/print/chart.h"
#include "tui/print/printer.h"
#include "tui/publish/workshop.h"
#include "tui/system/ticker.h"

enum { MOST_SECTIONS = 12 };

struct planned {
    const struct section_spec *spec;
    struct ask ask;
    struct answer answer;
    struct error error;
};

struct run {
    const struct options *options;
    const struct command *command;
    const struct printer *printer;
    struct session session;
    struct history history; /* in place of the session, for a series of builds */
    struct planned sections[MOST_SECTIONS];
    size_t section_count;
    struct ask totals;
    struct budgets budgets;
    struct trial trial;
    struct document document;
    struct progress *progress;
};

static bool applies(const struct run *run, unsigned conditions)
{
    const struct build *build = run->session.builds[AFTER];
    /* Rows are tried from the whole list of advice. */
    unsigned holding =
        (run->options->query.name_count && !run->options->tries ? WITH_NAMES : WITHOUT_NAMES) |
        (run->session.builds[BEFORE] ? WITH_BASELINE : WITHOUT_BASELINE) |
        (run->printer->for_people ? FOR_PEOPLE : FOR_PROGRAMS) |
        (build && build->traits & BUILD_BUNDLE ? OF_BUNDLE : 0);
    return !(conditions & ~holding);
}

static struct ask ask_for(const struct section_spec *spec, const struct options *options)
{
    struct query query = options->query;
    if (spec->is_extra)
        query = query_keep(&query, ~(unsigned)(QUERY_GROUPING | QUERY_SORT | QUERY_SAVINGS_COLUMN));
    if (spec->grouping)
        query.tree.grouping = grouping_find(spec->grouping);
    struct ask ask = ask_new(spec->question, &query);
    ask.headings = options->query.tree;
    ask.is_optional = spec->is_extra;
    return ask;
}

static bool opens_with_totals(const struct run *run)
{
    return run->command->opens_with_totals && run->printer->for_people;
}

/* Makes an ask of each section that applies, and fails if an option would affect none of them. */
static bool plan_sections(struct run *run, struct error *error)
{
    const struct options *options = run->options;
    unsigned takes = options->budgets.count && run->session.builds[BEFORE] ? QUERY_OWN : 0;
    for (const struct section_spec *spec = run->command->sections; spec->question; spec++) {
        if (!applies(run, spec->conditions))
            continue;
        struct planned *planned = &run->sections[run->section_count++];
        *planned = (struct planned){.spec = spec, .ask = ask_for(spec, options)};
        planned->ask.series = &run->history.series;
        takes |= planned->ask.question->takes;
    }
    return options_check(options, run->command, takes, error);
}

static bool prepare_builds(struct run *run, struct error *error)
{
    const struct options *options = run->options;
    if (!session_open(&run->session, &options->request, NULL, NULL, error) ||
        !plan_sections(run, error))
        return false;
    ask_list asks = {0};
    for (size_t i = 0; i < run->section_count; i++)
        VECTOR_PUSH(asks, &run->sections[i].ask);
    run->totals = ask_new(QUESTION_TOTALS, &options->query);
    if (opens_with_totals(run))
        VECTOR_PUSH(asks, &run->totals);
    budgets_start(&run->budgets, options->budgets, &options->query, &run->session, &asks);
    bool prepared =
        session_prepare(&run->session, asks.at, asks.count, ticker_stage("reading"), error);
    free((void *)asks.at);
    return prepared && budgets_judge(&run->budgets, &run->session, error);
}

void command_start_history(struct history *history, const struct options *options,
                           const char *subject)
{
    *history = (struct history){.query = {.scope = subject, .own = options->query.own},
                                .measure = options->request.measure,
                                .budgets = options->budgets};
    history_start(history, options->series);
}

static bool prepare_history(struct run *run, struct error *error)
{
    struct history *history = &run->history;
    command_start_history(history, run->options, run->options->query.scope);
    if (!plan_sections(run, error))
        return false;
    history->pass = PASS_CAUSES;
    history->steps_taken = ticker_stage("comparing builds");
    history_fill(history);
    run->budgets = history->verdicts;
    return !history->problem || error_set(error, "%s", history->problem);
}

static bool count_row(void *count, struct visit visit)
{
    enum { SCREENFUL = 40 };
    (void)visit;
    return ++*(uint32_t *)count <= SCREENFUL;
}

/* As many levels as make a screenful. */
static uint32_t screenful_depth(struct answer answer, uint32_t top)
{
    enum { DEEPEST = 8 };
    uint32_t depth = 1;
    for (uint32_t count = 0, before = 1; count != before && depth < DEEPEST; depth++) {
        before = count;
        count = 0;
        if (!table_walk(answer.table, answer.root, (struct extent){.depth = depth + 1, .top = top},
                        count_row, &count))
            break;
    }
    return depth;
}

static struct extent choose_extent(const struct run *run, const struct section_spec *spec,
                                   struct answer answer)
{
    enum { PAGE_TOP = 10, SCREEN_TOP = 20, CHAIN_DEPTH = 3, PEEK = 5 };
    const struct options *options = run->options;
    struct extent extent = {.depth = options->depth.given ? options->depth.value : NO_DEPTH_LIMIT,
                            .top = options->top.value};
    if (spec->question == QUESTION_TOTALS || spec->question == QUESTION_STEPS)
        return (struct extent){.depth = NO_DEPTH_LIMIT};
    if (spec->question == QUESTION_GROWTH)
        return (struct extent){.depth = options->depth.value > 1,
                               .top = options->top.given ? extent.top : PAGE_TOP};
    if (run->command->is_page)
        return (struct extent){.depth = options->depth.given && !spec->is_extra ? extent.depth : 1,
                               .top = options->top.given ? extent.top : PAGE_TOP,
                               .peek =
                                   options->depth.given || !run->printer->for_people ? 0 : PEEK};
    if (options->depth.given || !run->printer->for_people)
        return extent;
    if (answer.table->headless)
        return (struct extent){.depth = CHAIN_DEPTH, .top = extent.top};
    extent.top = options->top.given ? extent.top : SCREEN_TOP;
    extent.depth = answer.table->opens_slowly ? 1 : screenful_depth(answer, extent.top);
    extent.peek = extent.top < PEEK ? extent.top : PEEK;
    return extent;
}

static bool has_listed_rows(struct table *table)
{
    EACH_CHILD(child, table, ROOT_ROW)
        if (table_row(table, child)->visibility == LISTED &&
            !(table_row(table, child)->flags & ROW_LAST))
            return true;
    return false;
}

/* A report says why it has no causes only where a graph was to be expected: for an mstat, or if the
 * user named one. */
static void note_refusal(struct run *run, const struct section_spec *spec)
{
    const struct build *build = run->session.builds[AFTER];
    if (spec->question == QUESTION_CAUSES && build->graph_problem &&
        (build->traits & BUILD_MSTAT || run->options->request.inputs[AFTER].graph))
        VECTOR_PUSH(run->document.notes, arena_format(&run->document.arena, "No %s: %s.", spec->id,
                                                      build->graph_problem));
}

/* Tables share nothing but the builds, so a page's sections are worked out at once. */
static void answer_section(void *context, size_t section, size_t worker)
{
    (void)worker;
    struct run *run = context;
    struct planned *planned = &run->sections[section];
    if (!planned->ask.is_refused)
        planned->answer =
            ask_answer(&planned->ask, run->session.comparison, run->progress, &planned->error);
    if (planned->answer.table)
        table_first_child(planned->answer.table, planned->answer.root);
}

static bool add_section(struct run *run, struct planned *planned, struct error *error)
{
    const struct section_spec *spec = planned->spec;
    if (planned->ask.is_refused) {
        note_refusal(run, spec);
        return true;
    }
    struct answer answer = planned->answer;
    if (!answer.table)
        return error_set(error, "%s", planned->error.message);
    if (spec->may_be_empty && !has_listed_rows(answer.table)) {
        table_free(answer.table);
        return true;
    }
    if (spec->add_columns)
        spec->add_columns(answer.table);
    const char *heading = spec->heading_of_change && run->session.builds[BEFORE]
                              ? spec->heading_of_change
                              : spec->heading;
    struct section *section = document_add(&run->document, answer.table, spec->id ? spec->id : "",
                                           heading ? heading : answer.table->title);
    section->root = answer.root;
    section->extent = choose_extent(run, spec, answer);
    return true;
}

static void add_opening(struct run *run)
{
    struct document *document = &run->document;
    const struct comparison *comparison = run->session.comparison;
    struct error ignored;
    struct table *totals = ask_answer(&run->totals, comparison, NULL, &ignored).table;
    struct text text = {0};
    summary_builds(comparison, document->glyphs, &text);
    document->title = arena_take(&document->arena, &text);
    EACH_CHILD(id, totals, ROOT_ROW) {
        const struct row *row = table_row(totals, id);
        if (row->kind == KIND_TOTAL && document->opening.count)
            continue;
        text_format(&text, "%s: ", row->label);
        summary_sizes(comparison, row->tally.size, document->glyphs, true, &text);
        VECTOR_PUSH(document->opening, arena_take(&document->arena, &text));
    }
    table_free(totals);
}

static void add_history_opening(struct run *run)
{
    enum { CHART_WIDTH = 79, CHART_HEIGHT = 5 };
    struct document *document = &run->document;
    const struct series *series = &run->history.series;
    struct chart chart = {series, document->glyphs, CHART_WIDTH, CHART_HEIGHT};
    struct text text = {0};
    series_write_lead(series, &document->lead);
    series_write_title(series, &text);
    document->title = arena_take(&document->arena, &text);
    for (int line = 0; run->printer == &text_printer && line < chart.height; line++) {
        chart_write_line(chart, line, &text);
        VECTOR_PUSH(document->opening, arena_take(&document->arena, &text));
    }
    for (uint32_t i = 0; i < run->budgets.count; i++)
        VECTOR_PUSH(document->notes, run->budgets.at[i].sentence);
    if (run->budgets.problem) {
        VECTOR_PUSH(document->notes, run->budgets.problem);
        VECTOR_PUSH(document->faults, run->budgets.problem);
    }
}

/* Publishes with the rows that were named, or else with all the settings of the advice's total. The
 * advice stays in the document only for people who named none. */
static bool add_trial(struct run *run, struct error *error)
{
    const struct options *options = run->options;
    struct document *document = &run->document;
    struct trial *trial = &run->trial;
    struct table *advice = run->sections[0].answer.table;
    uint32_t count = (uint32_t)options->query.name_count;
    row_id *rows = arena_zeroed(&document->arena, count, sizeof *rows);
    for (uint32_t i = 0; i < count; i++)
        if ((rows[i] = advice_find(advice, options->query.names[i], error)) == NO_ROW)
            return false;
    if (!trial_plan(trial, advice, rows, count, error))
        return false;
    if (trial->settings.size == 0 && run->printer->for_people) {
        VECTOR_PUSH(document->notes, "There is no setting to try.");
        return true;
    }
    if (trial->settings.size == 0)
        return error_set(error, "the advice has no setting to try");
    ticker_announce("publishing with those settings");
    if (!workshop_try(options->workshop, options->request.inputs[AFTER].path, trial->settings.at,
                      trial->sizes, (struct errand){.arena = &document->arena, .error = error}))
        return false;
    if (count || !run->printer->for_people)
        document->sections.count = document->notes.count = 0;
    for (struct bytes rest = text_bytes(&trial->costs); count && rest.size;)
        VECTOR_PUSH(document->notes, arena_copy(&document->arena, bytes_split(&rest, '\n')).at);
    struct table *table = trial_table(trial, run->session.comparison);
    document_add(document, table, "", table->title);
    return true;
}

static bool compose(struct run *run, struct error *error)
{
    enum { GITHUB_COMMENT_LIMIT = 65536 };
    if (opens_with_totals(run))
        add_opening(run);
    if (run->options->series.count && run->printer->for_people)
        add_history_opening(run);
    if (run->command->is_page) {
        run->document.most_size = GITHUB_COMMENT_LIMIT;
        run->document.names_sections = true;
    }
    for (uint32_t i = 0; i < run->budgets.count; i++)
        if (run->budgets.at[i].verdict.is_over)
            VECTOR_PUSH(run->document.faults, run->budgets.at[i].sentence);
    if (run->command->is_page && run->budgets.count)
        document_add(&run->document, budgets_table(&run->budgets, run->session.comparison),
                     "budgets", "Budgets");
    run->progress = ticker_stage("working");
    parallel_for(run->section_count, answer_section, run);
    for (size_t i = 0; i < run->section_count; i++)
        if (!add_section(run, &run->sections[i], error))
            return false;
    if (run->command->is_page && run->printer->for_people)
        comment_add(&run->document, run->session.comparison, &run->budgets);
    return !run->options->tries || add_trial(run, error);
}

/* A history is printed even if it has a gap, or budgets that cannot be judged; then it fails. */
static enum exit_status conclude(const struct run *run, struct error *error)
{
    if (!run->printer->for_people && run->session.comparison)
        summary_warn(run->session.comparison, run->sections[0].ask.question->check);
    for (uint32_t i = 0; !run->printer->for_people && i < run->document.sections.count; i++)
        if (run->document.sections.at[i].table->warning)
            process_complain(run->document.sections.at[i].table->warning);
    for (uint32_t i = 0; i < run->budgets.count; i++)
        if (run->budgets.at[i].verdict.is_over)
            process_complain(run->budgets.at[i].sentence);
    const char *problem = series_first_gap(&run->history.series);
    problem = problem ? problem : run->budgets.problem;
    if (problem)
        error_format(error, "%s", problem);
    return problem ? EXIT_TROUBLE : budgets_fault(&run->budgets) ? EXIT_OVER_BUDGET : EXIT_FINE;
}

/* Nothing is freed: the program ends next. */
enum exit_status command_run(const struct options *options, struct error *error)
{
    const struct printer *printer =
        options->format ? options->format : printer_for(options->output);
    struct run run = {.options = options,
                      .command = options->command,
                      .printer = printer ? printer : &text_printer,
                      .document.glyphs = options->glyphs};
    if (options->summary && !run.printer->for_people) {
        error_format(error, "--summary goes with a format for people: text, md or github");
        return EXIT_TROUBLE;
    }
    if (!(options->series.count ? prepare_history : prepare_builds)(&run, error) ||
        !compose(&run, error) ||
        (options->summary &&
         !printer_write(&markdown_printer, &run.document, options->summary, NULL, error)) ||
        !printer_write(run.printer, &run.document, options->output, NULL, error))
        return EXIT_TROUBLE;
    return conclude(&run, error);
}
