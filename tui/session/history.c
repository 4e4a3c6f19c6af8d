#include "tui/session/history.h"

#include "model/base/parallel.h"
#include "model/questions/lead.h"

#include <errno.h>
#include <unistd.h>

/* A build's name is its path less the folders that all share: packs/9.tar.zst is 9.tar.zst. */
bool history_name_steps(path_list paths, step_list *steps, struct error *error)
{
    struct bytes shared = bytes_of(paths.at[0]);
    for (uint32_t i = 0; i < paths.count; i++) {
        if (strcmp(paths.at[i], "-") == 0)
            return error_set(error,
                             "a history may read a build twice, so none can come from a pipe");
        if (access(paths.at[i], F_OK) != 0 && errno == ENOENT)
            return error_set(error, "%s: %s", paths.at[i], strerror(errno));
        struct bytes path = bytes_of(paths.at[i]);
        bytes_strip_suffix(&path, "/");
        while (shared.size &&
               !(bytes_has_suffix(shared, "/") && bytes_has_prefix_bytes(path, shared)))
            shared.size--;
    }
    for (uint32_t i = 0; i < paths.count; i++)
        VECTOR_PUSH(*steps, (struct series_step){.path = paths.at[i],
                                                 .name = paths.at[i] + shared.size,
                                                 .size = NO_VALUE});
    return true;
}

void history_start(struct history *history, step_list steps)
{
    pthread_mutex_init(&history->lock, NULL);
    history->series.steps = steps;
    VECTOR_UNSHARE(history->series.steps);
    history->series.subject = history->query.scope;
    history->series.measure = "file";
}

static struct series *begin_change(struct history *history)
{
    pthread_mutex_lock(&history->lock);
    history->version++;
    return &history->series;
}

static void end_change(struct history *history)
{
    pthread_mutex_unlock(&history->lock);
}

static void set_text(struct history *history, const char **field, const char *text)
{
    *field = arena_copy(&begin_change(history)->arena, bytes_of(text)).at;
    end_change(history);
}

static void peek(void *context, size_t step, size_t worker)
{
    (void)worker;
    struct history *history = context;
    const char *path = history->series.steps.at[step].path;
    int64_t size = !path || progress_cancelled(history->progress) ? -1 : shelf_peek_size(path);
    begin_change(history)->steps.at[step].size = size < 0 ? NO_VALUE : size;
    end_change(history);
}

/* NULL if the work was cancelled, or if the build cannot be used, which makes the step a gap. */
static const struct build *open_step(struct history *history, uint32_t step,
                                     const struct build *baseline)
{
    struct open_request request = {.inputs[AFTER].path = history->series.steps.at[step].path,
                                   .measure = history_measure(history),
                                   .single = true};
    if (!request.inputs[AFTER].path)
        return NULL;
    struct session session;
    struct error error = {{0}};
    struct ask totals = ask_new(QUESTION_TOTALS, &(struct query){0});
    bool is_open =
        session_open(&session, &request, NULL, history->progress, &error) &&
        session_resolve(&session, (struct ask *[]){&totals}, 1, history->progress, &error);
    const struct build *build = session.builds[AFTER];
    is_open = is_open && (!baseline || open_can_compare(baseline, build, &error)) &&
              (!build->binary_problem || history_measure(history) == MEASURE_MSTAT ||
               error_set(&error, "%s", build->binary_problem)) &&
              (!(build->traits & (BUILD_GRAPH_ONLY | BUILD_CHANGES_ONLY)) ||
               error_set(&error, "%s has no total size", build->name));
    build = is_open ? build_retain(build) : NULL;
    ask_free(&totals);
    session_free(&session);
    if (!build && !progress_cancelled(history->progress)) {
        set_text(history, &history->series.steps.at[step].problem, error.message);
        begin_change(history)->steps.at[step].size = NO_VALUE;
        end_change(history);
    }
    return build;
}

/* If any build is an mstat with no executable, every row is measured by its mstat. Returns true if
 * this build is the first such, so that the series must be filled again from its start. */
static bool changes_measure(struct history *history, const struct build *build)
{
    if (history_measure(history) != MEASURE_DEFAULT || !(build->traits & BUILD_MSTAT) ||
        build->binary_size)
        return false;
    history->lacks_executable = true;
    history->next = 0;
    series_forget(begin_change(history));
    end_change(history);
    return true;
}

static void record_size(struct history *history, const struct comparison *comparison,
                        const struct selection *scope)
{
    int64_t size = scope ? 0 : comparison->totals[AFTER];
    for (uint32_t i = 0; scope && i < scope->items[AFTER].count; i++)
        size += comparison_item_size(comparison, AFTER, scope->items[AFTER].at[i]);
    struct series *series = begin_change(history);
    series->steps.at[history->next].size = size;
    series->steps.at[history->next].has_subject = scope && scope->items[AFTER].count;
    series->measure = comparison_measure_name(comparison);
    end_change(history);
}

static void record_cause(struct history *history, const struct asking *asking, bool has_graph)
{
    struct error ignored;
    struct table *tree = questions[QUESTION_TREE].answer(asking, &ignored);
    struct largest largest = lead_find_largest(
        asking, has_graph, tree, series_change(&history->series, history->next) < 0 ? -1 : 1);
    struct series *series = begin_change(history);
    if (largest.name.text.size)
        series->steps.at[history->next].cause =
            arena_copy(&series->arena, text_bytes(&largest.name.text)).at;
    series_add_growth(series, history->next, tree);
    end_change(history);
    table_free(tree);
    phrase_free(&largest.name);
}

/* The last two builds are opened anew, as a report on them would, so that nothing in the rest of
 * the series can change the verdict. */
static void judge(struct history *history)
{
    const struct series_step *last = &VECTOR_LAST(history->series.steps);
    struct open_request request = {
        .inputs = {{.path = history->series.steps.count > 1 ? last[-1].path : NULL},
                   {.path = last->path}},
        .measure = history->measure,
        .single = true};
    struct session session = {0};
    struct budgets budgets = {0};
    struct error error = {{0}};
    const struct series_step *unbuilt =
        last->path && history->series.steps.count > 1 ? last - 1 : last;
    if (!unbuilt->path)
        budgets_fail(&budgets, unbuilt->problem);
    else if (session_open(&session, &request, NULL, history->progress, &error))
        budgets_check(&budgets, history->budgets, &history->query, &session, history->progress);
    else
        budgets_fail(&budgets, error.message);
    if (progress_cancelled(history->progress)) {
        budgets_free(&budgets);
    } else {
        begin_change(history);
        history->verdicts = budgets;
        end_change(history);
    }
    session_free(&session);
    memory_give_back();
}

static bool take_step(struct history *history, struct session *session, struct error *error)
{
    struct progress *progress = history->progress;
    struct query query = query_keep(&history->query, QUERY_OWN);
    struct ask sizes = ask_new(QUESTION_TREE, &history->query);
    struct ask causes = ask_new(QUESTION_CAUSES, &query);
    const struct selection *scope = history->query.scope ? &sizes.scope : NULL;
    sizes.may_be_absent = causes.is_optional = true;
    bool is_last_pass = history->pass == PASS_CAUSES;
    bool is_taken = session_prepare(session, (struct ask *[]){&sizes}, 1, progress, error) &&
                    ask_fill_scope(&sizes, session->comparison, progress, error);
    if (is_taken)
        record_size(history, session->comparison, scope);
    if (is_taken && is_last_pass && session->builds[BEFORE] &&
        lead_has_change(session->comparison) &&
        (!scope || series_change(&history->series, history->next))) {
        is_taken = session_prepare(session, (struct ask *[]){&causes}, 1, progress, error);
        if (is_taken)
            record_cause(history,
                         &(struct asking){
                             .comparison = session->comparison, .query = &query, .scope = scope},
                         !causes.is_refused);
    }
    ask_free(&sizes);
    ask_free(&causes);
    return is_taken;
}

static void walk(struct history *history)
{
    progress_expect(history->steps_taken, history->series.steps.count + 1);
    uint32_t earlier = series_baseline(&history->series, history->next);
    const struct build *baseline = earlier == UINT32_MAX ? NULL : open_step(history, earlier, NULL);
    while (history->next < history->series.steps.count && !history->problem &&
           !progress_cancelled(history->progress)) {
        progress_advance(history->steps_taken, 1);
        const struct build *build = open_step(history, history->next, baseline);
        if (!build) {
            history->next += !progress_cancelled(history->progress);
            continue;
        }
        struct session session = {.builds = {baseline, build}, .measure = history_measure(history)};
        struct error error = {{0}};
        bool starts_again = changes_measure(history, build);
        if (!starts_again && take_step(history, &session, &error))
            history->next++;
        else if (!starts_again && !progress_cancelled(history->progress))
            set_text(history, &history->problem, error.message);
        baseline = starts_again ? NULL : build_retain(session.builds[AFTER]);
        session_free(&session);
        memory_give_back();
    }
    build_release(baseline);
}

static bool has_every_size(const struct series *series)
{
    for (uint32_t i = 0; i < series->steps.count; i++)
        if (series->steps.at[i].size == NO_VALUE)
            return false;
    return true;
}

void history_fill(struct history *history)
{
    struct series *series = &history->series;
    for (; !history_is_filled(history); history->pass++, history->next = 0) {
        if (history->pass == PASS_PEEK && !series->subject &&
            history_measure(history) <= MEASURE_FILE)
            parallel_for(series->steps.count, peek, history);
        if (history->pass == PASS_CAUSES && history->budgets.count && !history->verdicts.count &&
            !history->verdicts.problem)
            judge(history);
        if (history->pass == PASS_CAUSES ||
            (history->pass == PASS_SIZES && !has_every_size(series)))
            walk(history);
        if (progress_cancelled(history->progress))
            return;
    }
    if (series->subject && !history->problem && series_arrival(series) == UINT32_MAX) {
        struct error error;
        error_format(&error, "nothing in any of the builds is named '%s'", series->subject);
        set_text(history, &history->problem, error.message);
    }
}

void history_free(struct history *history)
{
    series_free(&history->series);
    budgets_free(&history->verdicts);
    pthread_mutex_destroy(&history->lock);
}
