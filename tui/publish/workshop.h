/* Publishes the user's project, as it is and as it was. Every build is made in a private copy of
 * the source, so nothing of the user's is written to, and no file of an earlier build is left to
 * read.
 *
 * Paths that it returns are good until it is closed. They are NULL on failure. */
#ifndef TUI_PUBLISH_WORKSHOP_H
#define TUI_PUBLISH_WORKSHOP_H

#include "model/compare/comparison.h"
#include "tui/publish/cache.h"
#include "tui/publish/project.h"

struct workshop {
    struct project project;
    const char *const *arguments; /* for dotnet publish */
    uint64_t identity;            /* of all that a commit's pack depends on, but the commit */
    struct cache cache;
    atomic_uint copy_count;
    struct arena arena; /* for one thread at a time */
};

/* `workshop` starts zeroed. From here on a signal only stops the work, so the caller must close it,
 * even after a failure. `needs_git` is for one that will publish commits. */
bool workshop_open(struct workshop *workshop, const char *path, const char *const *arguments,
                   bool needs_git, struct error *error);
void workshop_close(struct workshop *workshop);

/* The working tree, with its uncommitted changes. */
const char *workshop_publish_tree(struct workshop *workshop, struct errand errand);

/* A commit's pack, if the cache has it. */
const char *workshop_find_commit(struct workshop *workshop, const char *commit,
                                 struct errand errand);

/* A commit, as a pack, which the cache keeps. */
const char *workshop_publish_commit(struct workshop *workshop, const char *commit,
                                    struct errand errand);

/* Publishes the source of an earlier build of the working tree again, with those settings. It gives
 * the sizes of the two, as their files lie. */
bool workshop_try(struct workshop *workshop, const char *build, const char *settings,
                  int64_t sizes[SIDES], struct errand errand);

/* Removes a build of the working tree, with its copy of the source. */
void workshop_discard(const struct workshop *workshop, const char *build);

/* The user's own file for one in a copy. Any other path comes back as it is. */
const char *workshop_original(const struct workshop *workshop, const char *path,
                              struct arena *arena);

#endif
