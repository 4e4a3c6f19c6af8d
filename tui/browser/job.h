/* Reads a study's companions behind the screen. It works on a fork, so browsing goes on meanwhile.
 */
#ifndef TUI_BROWSER_JOB_H
#define TUI_BROWSER_JOB_H

#include "model/graph/savings.h"
#include "tui/study.h"

/* What is worth working out once for a study. A zeroed one is empty. */
struct findings {
    bool are_made;
    struct text cause;   /* the largest */
    struct text budgets; /* the first that is over, or that all are met */
    struct savings *savings;
    const struct build *savings_of; /* set even if that build gives no savings */
};

/* The build's savings, made if need be; NULL if it gives none. */
struct savings *findings_savings(struct findings *findings, const struct build *build);
void findings_drop_savings(struct findings *findings);
void findings_free(struct findings *findings);

struct job;

/* The binary and logs come first, as they are quick, and the graph in a second job. NULL if there
 * is nothing left to read or find. The study must not change or be freed until the job is finished.
 */
struct job *job_start(struct study *study, bool has_findings, const struct options *options,
                      const struct glyphs *glyphs);

bool job_has_ended(const struct job *job);
void job_describe(const struct job *job, struct text *text);

/* Waits for it, hands over its results and frees it. `error` is set if a named companion failed. */
void job_finish(struct job *job, struct study *study, struct findings *findings,
                struct error *error);

#endif
