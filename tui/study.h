/* The builds that the user is looking at, and their comparison. Adding to the builds makes the
 * comparison anew, so free any table of the old one first. Selections stay good. */
#ifndef TUI_STUDY_H
#define TUI_STUDY_H

#include "tui/options.h"

struct study {
    struct build *builds[SIDES];
    struct comparison *comparison; /* NULL until study_comparison has made it */
};

const struct comparison *study_comparison(struct study *study);

/* Which of the wants would add to either build. */
unsigned study_pending(const struct study *study, unsigned wants);

/* Reads both builds' companions at once. */
bool study_complete(struct study *study, unsigned wants, struct progress *progress,
                    struct error *error);
void study_add_inlined(struct study *study, struct bytes needle, struct progress *progress);

/* Opens the bundle's files that are, or are in, the selection. */
void study_open_files(struct study *study, const struct comparison *selected_in,
                      const struct selection *selection);

/* Opens the bundle's files that are open in `earlier`. */
void study_follow_opened(struct study *study, const struct study *earlier);

/* Finds a NAME, opening a bundle's files and reading the graph if it is not found without. */
bool study_find(struct study *study, const char *name, struct selection *selection,
                struct error *error);

/* The items that --select and the sieve leave. `*scope` is NULL if that is all of them. */
bool study_scope(const struct comparison *comparison, const struct tree_query *query,
                 const struct selection *root, struct selection *storage,
                 const struct selection **scope, struct error *error);

/* Fails if writing to `path` would destroy an input. */
bool study_may_write(const struct study *study, const char *path, struct error *error);

/* A copy that can be added to while `study` is being read. It must be freed last. */
struct study study_fork(struct study *study);
void study_free(struct study *study);

#endif
