/* What the program's own assemblies declare, in terms that are the same in any build of the same
 * source: tokens are resolved, and the numbers that compilers and generators make up are left out.
 */
#ifndef MODEL_BUILD_DECLARATIONS_H
#define MODEL_BUILD_DECLARATIONS_H

#include "model/build/code.h"

#define NO_DECLARATION UINT32_MAX
#define NO_STATEMENT UINT32_MAX

/* A type, or a method with its overloads, lambdas and state machines. */
struct declaration {
    uint64_t key;     /* see code_source_key */
    uint64_t stem;    /* the same without a number at its end, which a generator may change */
    uint64_t shape;   /* of a method's IL without the program's own names; 0 if that says little */
    uint64_t files;   /* from the checksums of its source files; 0 if they are unknown */
    const char *name; /* with no namespace */
    uint32_t type;    /* that a method is in, or a nested type; else NO_DECLARATION */
    bool is_type, is_file_local;
    bool is_written;   /* a person wrote some of its code; for a type, of any member's */
    bool is_generated; /* a source generator wrote some */
};

/* A statement of a method, its signature, a field, a base type or an attribute. */
struct statement {
    uint64_t hash;
    uint32_t declaration;
    uint32_t first_use, use_count;
    struct source_line line;          /* unknown but for the statements that a person wrote */
    const char *attribute, *argument; /* JsonSerializable, and the type that it names; optional */
};

struct declarations {
    VECTOR(struct declaration) all;
    VECTOR(struct statement) statements;
    VECTOR(uint64_t) uses; /* the keys of the types and methods that statements name */
    struct map by_key;
};

static inline uint32_t declarations_find(const struct declarations *declarations, uint64_t key)
{
    return map_get(&declarations->by_key, key);
}

/* For each generated declaration that has changed, the statement that asked for it; NO_STATEMENT
 * for the others, and where none is found. `is_changed` is by statement, or NULL to take all as
 * new. The caller frees the result.
 *
 * In order, the asker is an attribute on the declaration or its type; a type that it names, or is
 * the compiler's member of, and whose members have changed; or a statement that uses it, directly
 * or through other generated code. */
uint32_t *declarations_find_askers(const struct declarations *declarations, const bool *is_changed);

/* NULL unless the build has LAYER_SOURCES, and an assembly with its PDB. */
static inline const struct declarations *build_declarations(const struct build *build)
{
    return build && build->sources ? build->sources->declarations : NULL;
}

#endif
