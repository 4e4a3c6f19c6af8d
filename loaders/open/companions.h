/* Finds the files that go with a build: its graph, its executable and the compiler's logs. */
#ifndef LOADERS_OPEN_COMPANIONS_H
#define LOADERS_OPEN_COMPANIONS_H

#include "loaders/input/origin.h"
#include "loaders/open/locate.h"

/* A text file that goes with an mstat: how it is found, and how it is packed. */
struct companion {
    size_t field;       /* its offset in struct origin */
    const char *ending; /* in place of ".mstat"; NULL for NuGet's assets, which lie elsewhere */
    /* Shortens a file of settings. NULL for a log, which is packed whole. */
    bool (*write_what_is_read)(struct bytes text, struct text *out, struct error *error);
};

enum { COMPANIONS = 4 };
extern const struct companion companions[COMPANIONS];

static inline const struct file **companion_file(struct origin *origin,
                                                 const struct companion *companion)
{
    return (const struct file **)((char *)origin + companion->field);
}

/* Notes them in the build's origin. It fails only for one that the user named. */
bool companions_find(struct build *build, const struct target *target, struct error *error);

/* Whether the file is a trimmer's log, which is no part of a bundle. */
bool companions_is_trimmer_log(const struct file *file);

#endif
