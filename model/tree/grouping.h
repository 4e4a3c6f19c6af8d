/* The ways to arrange items in a tree. A grouping gives each item a path of rows. */
#ifndef MODEL_TREE_GROUPING_H
#define MODEL_TREE_GROUPING_H

#include "model/base/limits.h"
#include "model/build/build.h"

enum __attribute__((packed)) step_style {
    STEP_TEXT,          /* a heading */
    STEP_REST,          /* a heading for what the grouping has no other row for */
    STEP_CHILD,         /* an entity, below its parent's row */
    STEP_ALONE,         /* an entity with no such row above it, so it shows its full name */
    STEP_INSTANCE_TYPE, /* the type that an instantiated entity belongs to */
};

struct step {
    enum step_style style;
    entity_id entity;
    struct bytes text;
    uint64_t salt; /* keeps apart rows that would be alike */
};

struct path {
    const struct build *newest; /* of those compared; the caller sets it */
    uint32_t count;
    struct step steps[2 * LIMIT_OWNER_DEPTH + 4];
};

static inline void path_add_heading(struct path *path, enum step_style style, struct bytes text)
{
    path->steps[path->count++] = (struct step){.style = style, .entity = NO_ENTITY, .text = text};
}

struct grouping {
    const char *name;
    const char *summary;
    /* Adds the item's steps to `path`. */
    void (*add_steps)(const struct build *build, const struct item *item, struct path *path);
    const char *needs_text;
    unsigned needs;      /* it applies to builds with one of these traits, or to all if 0 */
    bool needs_packages; /* which LAYER_INPUTS lists */
    bool whole_file;     /* of an mstat, it needs the executable's bytes */
    bool counts_copies;  /* its top rows are generic definitions */
    bool shows_raw_rows;
    bool has_headings;   /* it makes rows that are no entity */
    bool reads_contents; /* in a bundle, it is about what is inside the files */
};

/* The first is the default. The list ends at one with no name. */
extern const struct grouping groupings[];

const struct grouping *grouping_find(const char *name);

#endif
