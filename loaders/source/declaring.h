/* What the files that read an assembly's declarations have in common.
 *
 * No source generator is known by name. Code counts as generated if its PDB embeds its file
 * while other files are not embedded, if that file is in obj/, or if it has [GeneratedCode] and
 * no lines. */
#ifndef LOADERS_SOURCE_DECLARING_H
#define LOADERS_SOURCE_DECLARING_H

#include "loaders/source/sources.h"
#include "model/build/name.h"

/* What a token of the assembly stands for. */
struct token_facts {
    uint64_t hash;                 /* of its name */
    uint64_t shape;                /* the same, without the program's own names */
    uint32_t first_use, use_count; /* in the declaring's `token_uses` */
};

struct declaring {
    struct sources *sources;
    const struct build *names;
    struct arena *arena;
    const struct source_assembly *assembly;
    const struct metadata *metadata;
    uint32_t *of_types, *of_methods; /* declarations, by row */
    struct map known_tokens;
    VECTOR(struct token_facts) tokens;
    VECTOR(uint64_t) token_uses;
    struct text text;
};

/* declaring.c: adds the assembly's types and methods, which must have a PDB. */
void declarations_read(struct sources *sources, const struct build *names,
                       const struct source_assembly *assembly, struct arena *arena);

/* Starts another statement, which stays the last until the next is added. */
struct statement *declaring_add(struct declaring *declaring, uint32_t declaration, uint64_t hash);

/* attributes.c: adds those that a person wrote, as statements of what they are on. */
void attributes_read(struct declaring *declaring);

/* The line of `source` with a statement that is an attribute or a type's member, or 0. */
uint32_t attributes_find_line(struct bytes source, const struct declaration *declaration,
                              const struct statement *statement);

#endif
