/* What the files that make LAYER_SOURCES have in common. */
#ifndef LOADERS_SOURCE_SOURCES_H
#define LOADERS_SOURCE_SOURCES_H

#include "loaders/source/checkout.h"
#include "loaders/source/pdb.h"
#include "model/build/code.h"
#include "model/build/declarations.h"

struct document {
    struct source_file file;
    const struct checkout *checkout;
    struct bytes checksum;
    bool is_generated;
};

/* A file that a person wrote some of a declaration in. */
struct declaration_home {
    uint32_t declaration;
    const struct document *document;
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
    struct map first_rows; /* by module and code_source_key */
    struct declarations declarations;
    uint32_t *askers; /* of all the generated declarations */
    VECTOR(struct declaration_home) homes;
    struct map known_homes;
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

/* Unknown if it is in a generated file. */
static inline struct source_line sources_line(const struct source_assembly *assembly,
                                              struct sequence_point point)
{
    bool is_known = point.document - 1 < assembly->pdb.tables[DOCUMENT].count &&
                    !assembly->documents[point.document - 1].is_generated;
    return (struct source_line){.file =
                                    is_known ? &assembly->documents[point.document - 1].file : NULL,
                                .number = point.line};
}

/* Whether `text` has `word` with no letter or digit beside it. */
bool sources_mention(struct bytes text, struct bytes word);

/* The reader's functions: lines.c, */
struct source_line sources_find(const struct build *build, struct use use);
struct source_line sources_line_of(const struct build *build, uint32_t index);
bool sources_read_line(struct source_line line, struct text *text);
const char *sources_locate(const struct source_file *file, struct arena *arena);

/* and il_listing.c. */
bool sources_read_il(const struct build *build, const struct build *names, entity_id method,
                     struct listing *listing);

#endif
