/* What the files that make LAYER_SOURCES have in common. */
#ifndef LOADERS_SOURCE_SOURCES_H
#define LOADERS_SOURCE_SOURCES_H

#include "loaders/source/checkout.h"
#include "loaders/source/pdb.h"
#include "model/build/code.h"

struct document {
    struct source_file file;
    const struct checkout *checkout;
    struct bytes checksum;
};

/* An assembly that is at hand. */
struct source_assembly {
    const struct module *module;
    struct bytes name;
    bool has_pdb;
    const struct file *pdb_file; /* the one beside it, if any */
    struct metadata pdb;
    struct document *documents;
    uint32_t *next_rows; /* by MethodDef row: another of the same method in the source, or 0 */
};

struct sources {
    struct source_reader reader;
    struct build
        *known; /* that an mstat's assemblies were read into; NULL where they are the build's own */
    struct checkout checkout;
    VECTOR(struct source_assembly) assemblies;
    struct map first_rows; /* by code_source_key */
};

static inline const struct sources *sources_of(const struct build *build)
{
    return (const struct sources *)build->sources;
}

/* The build that has the entities of the assemblies' methods. */
static inline const struct build *sources_names(const struct build *build)
{
    return sources_of(build)->known ? sources_of(build)->known : build;
}

static inline struct source_line sources_line(const struct source_assembly *assembly,
                                              struct sequence_point point)
{
    bool is_known = point.document - 1 < assembly->pdb.tables[DOCUMENT].count;
    return (struct source_line){.file =
                                    is_known ? &assembly->documents[point.document - 1].file : NULL,
                                .number = point.line};
}

/* The reader's functions: lines.c, */
struct source_line sources_find(const struct build *build, struct use use);
bool sources_read_line(struct source_line line, struct text *text);
const char *sources_locate(const struct source_file *file, struct arena *arena);

/* and il_listing.c. */
bool sources_read_il(const struct build *build, const struct build *names, entity_id method,
                     struct listing *listing);

#endif
