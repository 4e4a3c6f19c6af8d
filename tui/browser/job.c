#include "tui/browser/job.h"

#include "loaders/layers/layers.h"
#include "model/base/parallel.h"
#include "tui/publish/workshop.h"

/* With one build open, that build becomes the baseline. */
static const struct build *baseline_to_keep(const struct job *job)
{
    const struct build *const *builds = job->session.builds;
    if (builds[BEFORE])
        return build_retain(builds[job->is_swapped ? AFTER : BEFORE]);
    struct build *renamed = build_extend(build_retain(builds[AFTER]));
    renamed->name = "as first loaded";
    return renamed;
}

static struct errand errand_of(struct job *job)
{
    return (struct errand){&job->workshop->arena, &job->progress, &job->error};
}

static bool reopen(struct job *job)
{
    struct open_request request = *job->reopens;
    if (job->workshop)
        request.inputs[AFTER].path = job->published =
            workshop_publish_tree(job->workshop, errand_of(job));
    job->is_publishing = false;
    if (!request.inputs[AFTER].path)
        return false;
    struct session fresh;
    bool opened = session_open(&fresh, &request, NULL, &job->progress, &job->error);
    if (opened && job->keeps_baseline) {
        build_release(fresh.builds[BEFORE]);
        fresh.builds[BEFORE] = baseline_to_keep(job);
        opened = open_can_compare(fresh.builds[BEFORE], fresh.builds[AFTER], &job->error);
    }
    if (opened && job->is_swapped && fresh.builds[BEFORE])
        session_swap(&fresh);
    session_set_measure(&fresh, job->session.measure);
    session_free(&job->session);
    job->session = fresh;
    return opened;
}

static bool load(struct job *job)
{
    struct error ignored;
    bool loaded = (!job->reopens || reopen(job)) &&
                  session_load(&job->session, &job->layers, &job->progress, &job->error);
    /* If an ask cannot be resolved, its view finds that out and says so. */
    for (struct ask *ask = job->asks; loaded && ask < job->asks + COUNT_OF(job->asks); ask++)
        if (ask->question)
            session_prepare(&job->session, &ask, 1, &job->progress, &ignored);
    if (loaded && job->finds_for && !progress_cancelled(&job->progress))
        findings_make(&job->findings, &job->session, &job->finds_for->query,
                      job->finds_for->budgets, &job->progress);
    return loaded && !progress_cancelled(&job->progress) && session_compare(&job->session);
}

static void *run(void *argument)
{
    struct job *job = argument;
    if (job->history) {
        job->history->progress = &job->progress;
        history_fill(job->history);
    }
    job->succeeded = job->tried_build
                         ? workshop_try(job->workshop, job->tried_build, job->trial.settings.at,
                                        job->trial.sizes, errand_of(job))
                         : job->history || load(job);
    job->ended = true;
    return NULL;
}

struct job *job_start(const struct job *plan)
{
    struct job *job = memory_copy(plan, 1, sizeof *plan);
    job->is_publishing = job->workshop != NULL;
    job->start = time(NULL);
    job->has_thread = parallel_start(&job->thread, run, job);
    if (!job->has_thread)
        run(job);
    return job;
}

void job_describe(const struct job *job, struct text *text)
{
    if (job->is_publishing) {
        text_format(text, "publishing, %.0f s", difftime(time(NULL), job->start));
        return;
    }
    text_add_string(text, job->history   ? "reading builds"
                          : job->reopens ? "reloading"
                                         : layers_activity(layer_request_touches(&job->layers)));
    if (job->progress.total && !job->history)
        text_format(text, " %u%%", progress_percent(&job->progress));
}

void job_wait(struct job *job)
{
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    job->has_thread = false;
}

void job_free(struct job *job)
{
    job_wait(job);
    session_free(&job->session);
    layer_request_free(&job->layers);
    for (size_t i = 0; i < COUNT_OF(job->asks); i++)
        ask_free(&job->asks[i]);
    findings_free(&job->findings);
    trial_free(&job->trial);
    free(job);
}
