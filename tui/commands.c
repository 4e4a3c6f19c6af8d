#include "tui/commands.h"

#include "model/graph/node_rows.h"
#include "model/graph/saves.h"
#include "model/graph/savings.h"
#include "model/graph/why.h"
#include "model/lookup.h"
#include "tui/budgets.h"
#include "tui/print/printer.h"
#include "tui/report.h"

bool command_sort(struct table *table, const char *name, struct error *error)
{
    if (!name || table->headless)
        return true;
    bool by_size = strcmp(name, "size") == 0 && table_find_column(table, "after");
    const struct column *column = table_find_column(table, by_size ? "after" : name);
    if (column) {
        table_sort_by(table, column);
        return true;
    }
    struct text names = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        column = table->columns[i];
        if (column->id || *column->title)
            text_format(&names, "%s%s", names.size ? ", " : "",
                        column->id ? column->id : column->title);
    }
    error_format(error, "--sort takes one of %s here, and not '%s'", text_string(&names), name);
    text_free(&names);
    return false;
}

static bool count_row(void *count, struct visit visit)
{
    enum { SCREENFUL = 40 };
    (void)visit;
    return ++*(uint32_t *)count <= SCREENFUL;
}

/* For people, as many levels as make a screenful, unless the user has said. */
static struct extent choose_extent(const struct task *task, struct table *table)
{
    enum { TOP = 20, DEEPEST = 8, WHY_DEPTH = 3 };
    const struct options *options = task->options;
    struct extent extent = {options->depth.given ? options->depth.value : NO_DEPTH_LIMIT,
                            options->top.value, false};
    if (options->depth.given || !task->for_people)
        return extent;
    if (table->headless)
        return (struct extent){WHY_DEPTH, 0, false};
    extent = (struct extent){1, options->top.given ? options->top.value : TOP, false};
    for (uint32_t count = 0, before = 1, depth = 2; count != before && depth <= DEEPEST; depth++) {
        before = count;
        count = 0;
        if (!table_walk(table, ROOT_ROW, (struct extent){depth, extent.top, false}, count_row,
                        &count))
            break;
        extent.depth = depth;
    }

    return extent;
}

static bool present(const struct task *task, struct table *table, struct error *error)
{
    if (!table)
        return false;
    struct section *section = document_add(task->document, table, "", table->title);
    if (!command_sort(table, task->options->sort, error))
        return false;
    section->extent = choose_extent(task, table);
    return true;
}

static bool compose_list(const struct task *task, struct error *error)
{
    struct table *table =
        tree_new(task->comparison, &task->options->query, task->root, NULL, error);
    if (table && options_sort_by_savings(task->options) && !saves_add_column(table, error)) {
        table_free(table);
        return false;
    }
    report_add_totals(task);
    return present(task, table, error);
}

static bool compose_why(const struct task *task, struct error *error)
{
    return present(task, why_new(task->comparison, task->subject, task->without, error), error);
}

static bool compose_saves(const struct task *task, struct error *error)
{
    const struct options *options = task->options;
    const struct selection *subject = task->subject ? task->subject : task->root;
    return present(task,
                   subject ? saves_new(task->comparison, subject, &options->query, error)
                           : saves_ranking(task->comparison, options->own, NULL, error),
                   error);
}

static bool compose_causes(const struct task *task, struct error *error)
{
    report_add_totals(task);
    return present(task, report_causes(task, error), error);
}

const struct command browsing = {
    "", "[BASELINE] BUILD", "browse; if not at a terminal, report", false, false, 0, NULL};

const struct command commands[] = {
    {"list", "[BASELINE] BUILD", "the tree as rows", false, false, WANT_LOGS, compose_list},
    {"why", "NAME [BASELINE] BUILD", "what keeps NAME in the binary", true, false, WANT_GRAPH,
     compose_why},
    {"saves", "[NAME...] BUILD", "what would go if NAME went", false, true,
     WANT_GRAPH | WANT_TARGETS, compose_saves},
    {"causes", "BASELINE BUILD", "the change, by what brought it in", false, false, WANT_GRAPH,
     compose_causes},
    {"report", "[BASELINE] BUILD", "one page to paste; checks budgets", false, false, 0,
     report_compose},
    {0},
};

const struct command *command_find(const char *name)
{
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static unsigned wants_of(const struct command *command, const struct options *options,
                         const struct study *study, bool for_people)
{
    const struct grouping *grouping = options->query.grouping;
    bool is_report = command->compose == report_compose;
    bool shows_totals =
        is_report ||
        (for_people && (command->compose == compose_list || command->compose == compose_causes));
    unsigned wants = command->wants;
    if (shows_totals || options->budgets.count || (grouping && grouping->whole_file) ||
        options->request.inputs[AFTER].binary)
        wants |= WANT_BINARY;
    if ((is_report || options->budgets.count) && study->builds[BEFORE])
        wants |= WANT_GRAPH;
    if (options_sort_by_savings(options))
        wants |= WANT_GRAPH | WANT_TARGETS;
    /* The parts of blobs are three levels down. */
    if (options->depth.given && options->depth.value < 3 && !grouping && !options->select &&
        !options->query.sieve.filter)
        wants &= ~(unsigned)WANT_LOGS;
    if ((options->depth.given && options->depth.value > 1 && !options->select) ||
        options->query.sieve.section || (grouping && grouping->reads_contents))
        wants |= WANT_FILES;
    return wants;
}

/* What the user named. */
struct names {
    struct selection subject, root, without;
    struct budgets budgets;
};

static bool find_subjects(struct study *study, const struct options *options, struct selection *all,
                          struct error *error)
{
    for (size_t i = 0; i < options->name_count; i++) {
        struct selection one = {0};
        bool found = study_find(study, options->names[i], i ? &one : all, error);
        if (found && i)
            selection_merge(all, &one);
        selection_free(&one);
        if (!found)
            return false;
    }
    return true;
}

static bool prepare(struct study *study, const struct command *command, struct task *task,
                    struct names *names, struct error *error)
{
    const struct options *options = task->options;
    if (!study->builds[BEFORE] && options->query.sieve.only)
        return error_set(error, "--status compares two builds; give a baseline too");
    if (!study_complete(study, wants_of(command, options, study, task->for_people), NULL, error))
        return false;
    const struct build *build = study->builds[AFTER];
    if (command->wants & WANT_GRAPH && !build->graph &&
        !(study->builds[BEFORE] && study->builds[BEFORE]->graph))
        return graph_require(build, error);
    if (command->compose == compose_saves && !savings_possible(build, error))
        return false;
    if (command->compose == compose_saves && options->name_count == 0)
        study_add_inlined(study,
                          options->own
                              ? BYTES("")
                              : lookup_stem(arena_copy(build->arena, build->entry_assembly).at),
                          NULL);
    else if (build->traits & BUILD_GRAPH_ONLY)
        study_add_inlined(study, BYTES(""), NULL);
    task->subject = options->name_count ? &names->subject : NULL;
    task->root = options->select ? &names->root : NULL;
    task->without = options->without ? &names->without : NULL;
    return find_subjects(study, options, &names->subject, error) &&
           (!options->select || study_find(study, options->select, &names->root, error)) &&
           (!options->without || study_find(study, options->without, &names->without, error)) &&
           budgets_check(&names->budgets, study, options, error);
}

/* CSV and JSON have no place for notes, so those about the inputs go to standard error. */
static void warn_about_inputs(const struct comparison *comparison, const struct command *command)
{
    lines notes = {0};
    summary_notes(comparison, NULL, &notes);
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        if (command->wants & WANT_GRAPH && build && !build->graph && build->graph_problem)
            VECTOR_PUSH(notes, build->graph_problem);
    }
    for (uint32_t i = 0; i < notes.count; i++)
        process_complain(notes.at[i]);
    free((void *)notes.at);
}

enum exit_status command_run(const struct options *options, struct error *error)
{
    const struct command *command = options->command ? options->command : command_find("report");
    const struct printer *printer =
        options->format ? options->format : printer_for(options->output);
    printer = printer ? printer : &text_printer;
    struct study study = {0};
    struct names names = {0};
    struct document document = {.glyphs = options->glyphs};
    struct task task = {
        .options = options, .for_people = printer->for_people, .document = &document};
    if (!open_builds(&options->request, study.builds, NULL, error) ||
        !prepare(&study, command, &task, &names, error) ||
        (options->output && !study_may_write(&study, options->output, error)))
        return EXIT_TROUBLE;
    task.comparison = study_comparison(&study);
    bool tells_budgets = command->compose == report_compose;
    if (tells_budgets && names.budgets.count)
        document_add(&document, budgets_table(&names.budgets, task.comparison), "budgets",
                     "Budgets");
    if (!command->compose(&task, error) ||
        !printer_write(printer, &document, options->output, NULL, error))
        return EXIT_TROUBLE;
    if (!printer->for_people)
        warn_about_inputs(task.comparison, command);
    bool over = false;
    for (uint32_t i = 0; i < names.budgets.count; i++) {
        over |= names.budgets.at[i].is_over;
        if (names.budgets.at[i].is_over)
            process_complain(names.budgets.at[i].sentence);
    }
    return over ? EXIT_OVER_BUDGET : EXIT_FINE;
}
