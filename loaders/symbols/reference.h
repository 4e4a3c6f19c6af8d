/* The list of true names for a build's symbols: the assemblies or the mstat that go with it. */
#ifndef LOADERS_SYMBOLS_REFERENCE_H
#define LOADERS_SYMBOLS_REFERENCE_H

#include "loaders/dotnet/module.h"
#include "loaders/input/origin.h"
#include "loaders/symbols/lexicon.h"

struct reference {
    struct build *known; /* empty if nothing was found */
    bool is_exact;
    struct map symbols; /* in an mstat: from a mangled type or method to its item */
    struct map items;   /* in assemblies: from a method's entity to its item */
    VECTOR(struct module) modules;
    struct lexicon *lexicons[2]; /* by mangling */
};

/* Looks once, and keeps the result in the build. If there are no true names, each call gives a
 * new reference, for one binary's symbols to teach. It fails only for --assemblies. */
struct reference *reference_get(struct build *build, const struct file *file,
                                enum mangling mangling, struct error *error);

/* The same, for those who know methods by their rows and need no lexicon. */
struct reference *reference_of_assemblies(struct build *build, const struct file *file,
                                          struct error *error);

/* One that is made anew, of the assemblies beside the file, wherever that is nested. */
struct reference *reference_of_neighbours(struct build *build, const struct file *file,
                                          struct error *error);

/* NULL if no assembly has that MVID. */
const struct module *reference_find_module(const struct reference *reference, struct bytes id);

/* Makes in `build` a copy of one of the reference's entities, and of those above it. */
entity_id reference_adopt(const struct reference *reference, entity_id id, struct build *build,
                          entity_id parent);

#endif
