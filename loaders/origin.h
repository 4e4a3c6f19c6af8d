/* Where a build came from, and the companions that have been found for it but not yet read.
 * Companions are noted when the build is opened, so that a later rebuild is seen as a change. */
#ifndef LOADERS_ORIGIN_H
#define LOADERS_ORIGIN_H

#include "loaders/open.h"
#include "loaders/source/file.h"

struct reference;

struct file_note {
    const struct file *file;
    const struct file_note *next;
};

struct origin {
    struct input input;
    bool memory_sizes;
    enum side side;  /* which half of a diff report to read */
    bool is_diff;    /* set by the loader of such a report */
    bool names_only; /* it is read as a list of names, so its own symbols do not matter */

    const struct file *file;      /* NULL for a bundle */
    file_list members;            /* of a bundle: the file of each of its first items */
    const struct file *graphs[2]; /* the better first */
    const char *graph_advice;     /* what to say if there is none */
    const struct file *binary, *map, *metadata_log;
    struct reference *reference;       /* what names its symbols, once that has been looked for */
    const struct file_note *consulted; /* the other files that were read for it */
    unsigned done;                     /* the wants that have been met, as far as they can be */
};

static inline void origin_consult(struct build *build, const struct file *file)
{
    struct file_note *note = arena_zeroed(build->arena, 1, sizeof *note);
    *note = (struct file_note){file, build->origin->consulted};
    build->origin->consulted = note;
}

#endif
