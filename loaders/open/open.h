/* From paths to builds. This, overwrite.h and layers.h are all that the program needs. */
#ifndef LOADERS_OPEN_OPEN_H
#define LOADERS_OPEN_OPEN_H

#include "loaders/input/origin.h"
#include "model/compare/comparison.h"

/* The strings must outlive the builds. */
struct open_request {
    struct input inputs[SIDES]; /* with no baseline, its path is NULL */
    enum measure measure;
    struct rename *renames;
    bool single; /* do not take one path for two builds */
};

/* The builds in an input that has several. Each is a path that opens one. */
struct choices {
    enum side side;
    VECTOR(const char *) paths;
    struct arena arena;
};

/* One path may hold both builds. `choices` is optional. */
bool open_builds(const struct open_request *request, const struct build *builds[SIDES],
                 struct choices *choices, struct error *error);

/* open_builds has checked this for the two that it opened together. */
bool open_can_compare(const struct build *before, const struct build *after, struct error *error);

/* Fails if part of the request has done nothing. A bundle needs its contents first. */
bool open_check_options(const struct open_request *request, const struct build *const builds[SIDES],
                        struct error *error);

/* A text file's contents as UTF-8. */
bool open_text(const char *path, struct arena *arena, struct bytes *text, struct error *error);

#endif
