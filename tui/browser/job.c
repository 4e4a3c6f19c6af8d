#include "tui/browser/job.h"

#include "model/base/parallel.h"
#include "model/base/units.h"
#include "model/graph/causes.h"
#include "tui/budgets.h"
#include "tui/print/display.h"

static void find_cause(struct findings *findings, const struct comparison *comparison,
                       const char *own, const struct glyphs *glyphs)
{
    struct error ignored;
    struct table *causes = causes_new(comparison, own, NULL, &ignored);
    row_id row = causes ? causes_largest(causes) : NO_ROW;
    if (row != NO_ROW) {
        causes_write_summary(causes, row, glyphs->arrow, &findings->cause);
        text_add_string(&findings->cause, "  ");
        units_size(&findings->cause, tally_change(&table_row(causes, row)->tally), SIGN_ALWAYS);
    }
    table_free(causes);
}

static void check_budgets(struct findings *findings, struct study *study,
                          const struct options *options)
{
    struct budgets budgets = {0};
    struct error error;
    if (!budgets_check(&budgets, study, options, &error))
        text_add_string(&findings->budgets, error.message);
    for (uint32_t i = 0; i < budgets.count && findings->budgets.size == 0; i++)
        if (budgets.at[i].is_over)
            text_add_string(&findings->budgets, budgets.at[i].sentence);
    if (budgets.count && findings->budgets.size == 0)
        text_add_string(&findings->budgets, "Within every budget.");
    arena_free(&budgets.arena);
}

static void findings_make(struct findings *findings, struct study *study,
                          const struct options *options, const struct glyphs *glyphs)
{
    findings->are_made = true;
    check_budgets(findings, study, options);
    find_cause(findings, study_comparison(study), options->own, glyphs);
    findings_savings(findings, study->builds[AFTER]);
}

struct savings *findings_savings(struct findings *findings, const struct build *build)
{
    struct error ignored;
    if (findings->savings_of != build) {
        savings_free(findings->savings);
        findings->savings = savings_new(build, &ignored);
        findings->savings_of = build;
    }
    return findings->savings;
}

void findings_drop_savings(struct findings *findings)
{
    savings_free(findings->savings);
    findings->savings = NULL;
    findings->savings_of = NULL;
}

void findings_free(struct findings *findings)
{
    findings_drop_savings(findings);
    text_free(&findings->cause);
    text_free(&findings->budgets);
    findings->are_made = false;
}

struct job {
    pthread_t thread;
    bool has_thread;
    atomic_bool ended;
    struct progress progress;
    unsigned wants;
    const struct options *options;
    const struct glyphs *glyphs;
    struct study study;
    struct findings findings;
    struct error error;
};

static void *run(void *argument)
{
    struct job *job = argument;
    job->study = study_fork(&job->study);
    study_complete(&job->study, job->wants, &job->progress, &job->error);
    if (job->wants & WANT_GRAPH)
        study_add_inlined(&job->study, BYTES(""), &job->progress);
    if (!study_pending(&job->study, WANT_GRAPH))
        findings_make(&job->findings, &job->study, job->options, job->glyphs);
    study_comparison(&job->study);
    job->ended = true;
    return NULL;
}

struct job *job_start(struct study *study, bool has_findings, const struct options *options,
                      const struct glyphs *glyphs)
{
    unsigned wants = study_pending(study, WANT_BINARY | WANT_LOGS);
    if (!wants && study_pending(study, WANT_GRAPH))
        wants = WANT_GRAPH | WANT_TARGETS;
    bool has_graph = study->builds[AFTER]->graph != NULL;
    if (!wants && (has_findings || (!has_graph && options->budgets.count == 0)))
        return NULL;
    struct job *job = memory_zeroed(1, sizeof *job);
    job->wants = wants;
    job->options = options;
    job->glyphs = glyphs;
    job->study = *study;
    job->has_thread = parallel_start(&job->thread, run, job);
    if (!job->has_thread)
        run(job);
    return job;
}

bool job_has_ended(const struct job *job)
{
    return job->ended;
}

void job_describe(const struct job *job, struct text *text)
{
    if (job->wants & WANT_GRAPH)
        text_format(text, "loading graph %u%%",
                    job->progress.total ? progress_percent(&job->progress) : 0);
    else
        text_add_string(text, "loading");
}

void job_finish(struct job *job, struct study *study, struct findings *findings,
                struct error *error)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    *study = job->study;
    *findings = job->findings;
    *error = job->error;
    free(job);
}
