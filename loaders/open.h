/* From paths to builds. This is all of the loaders that the program needs. */
#ifndef LOADERS_OPEN_H
#define LOADERS_OPEN_H

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/comparison.h"

/* A build's path, and its companions where they are not beside it. */
struct input {
    const char *path;
    const char *graph, *binary, *debug_file, *assemblies;
};

/* The strings must outlive the builds. */
struct request {
    struct input inputs[SIDES]; /* with no baseline, its path is NULL */
    bool memory_sizes;
    const char *const *renames;
    bool single; /* do not take one path for two builds */
};

/* The builds in an input that has several. Each is a path that opens one. */
struct choices {
    enum side side;
    VECTOR(const char *) paths;
    struct arena arena;
};

/* One path may hold both builds. `choices` is optional. */
bool open_builds(const struct request *request, struct build *builds[SIDES],
                 struct choices *choices, struct error *error);

/* open_builds has checked this for the two that it opened together. */
bool open_can_compare(const struct build *before, const struct build *after, struct error *error);

/* What is read only when something needs it. */
enum want {
    WANT_BINARY = 1 << 0, /* check the executable beside an mstat and account for its bytes */
    WANT_LOGS = 1 << 1,   /* open blobs with the compiler's logs */
    WANT_GRAPH = 1 << 2,
    WANT_TARGETS = 1 << 3, /* the graph's edges forward too */
    WANT_FILES = 1 << 4,   /* open every file of a bundle */
};

/* Which of the wants would add to the build. */
unsigned open_pending(const struct build *build, unsigned wants);

/* Adds to a build that nothing else is reading. What cannot be had becomes a note on the build, or
 * its `graph_problem`. It fails only for a companion that the user named. */
bool open_complete(struct build *build, unsigned wants, struct progress *progress,
                   struct error *error);

/* Adds the inlined methods whose labels contain `needle`. */
void open_inlined(struct build *build, struct bytes needle, struct progress *progress);

/* Opens the bundle's files whose paths have one of these keys. */
void open_files(struct build *build, const struct map *path_keys);

/* Whether the build was read from `path`, so that writing there would destroy it. */
bool open_reads(const struct build *build, const char *path);

/* A text file's contents as UTF-8. */
bool open_text(const char *path, struct arena *arena, struct bytes *text, struct error *error);

#endif
