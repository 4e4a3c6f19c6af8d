/* Where a build came from, and the companions that have been found for it but not yet read.
 * Companions are noted when the build is opened, so that a later rebuild is seen as a change.
 * Only loaders see it, and each layer works on a copy. */
#ifndef LOADERS_INPUT_ORIGIN_H
#define LOADERS_INPUT_ORIGIN_H

#include "loaders/containers/target.h"
#include "model/build/build.h"

/* A build's path, and its companions where the user has named them. */
struct input {
    const char *path;
    const char *name; /* optional: what to call it, in place of the end of its path */
    const char *graph, *binary, *debug_file, *assemblies;
};

struct image_note;
struct module;
struct reference;

struct file_note {
    const struct file *file;
    const struct file_note *next;
};

struct assembly_version {
    struct bytes name;
    uint16_t numbers[4];
};

/* What an executable's metadata says of an assembly, which includes its MVID. */
struct scope_note {
    struct bytes name, record;
    const struct scope_note *next;
};

/* How much of what an executable offers is used. Two builds are compared on what both have. */
enum evidence_used { EVIDENCE_ALL, EVIDENCE_TABLES, EVIDENCE_NO_METHOD_NAMES };

/* The other mstat of a universal app. Processors are named as the executable's slices are. */
struct other_slice {
    const struct file *mstat; /* NULL if there is none */
    const char *processor;
    const struct build *build; /* of that mstat and its slice, if they have been read and fit */
};

struct origin {
    struct input input;
    bool memory_sizes;
    enum evidence_used evidence;
    bool reads_old_half;                   /* of a diff report, which holds two builds */
    bool used_debug_file, used_assemblies; /* of those in `input` */

    const struct file *file;       /* NULL for a bundle */
    file_list members;             /* of a bundle: the file of each of its first items */
    const struct file *one_binary; /* that they are all in, such as a single-file app */
    item_id entry_member;          /* the one that its entry assembly came from */
    const struct file *graphs[2];  /* the better first */
    const struct file *binary, *map, *metadata_log;
    const char *processor; /* of the mstat's slice, if the executable is universal */
    struct other_slice other;
    const struct file *arguments;            /* the compiler's .rsp */
    const struct file *assets;               /* NuGet's project.assets.json */
    const struct assembly_version *versions; /* of the assemblies that an mstat refers to */
    uint32_t version_count;
    struct target assemblies, debug_file; /* if `input` names them */
    struct reference *reference;     /* what names its symbols, once that has been looked for */
    const struct module *modules;    /* the assemblies that are in the build, latest first */
    const struct image_note *images; /* likewise its binaries, or an mstat's executable */
    const struct scope_note *scopes;
    struct bytes folder;               /* that the user gave, with its slash, if it was one */
    const struct file_note *consulted; /* the other files that were read for it */
};

/* App, for App.mstat or App.mstat.zst. Empty if the file is not named like an mstat. */
static inline struct bytes mstat_program_name(const struct file *mstat)
{
    struct bytes name = file_name(mstat);
    size_t end = bytes_find(name, BYTES(".mstat"));
    return bytes_take(name, end < name.size ? end : 0);
}

static inline void origin_consult(struct build *build, const struct file *file)
{
    struct file_note *note = arena_zeroed(build->arena, 1, sizeof *note);
    *note = (struct file_note){.file = file, .next = build->origin->consulted};
    build->origin->consulted = note;
}

#endif
