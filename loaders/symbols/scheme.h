/* A way of naming symbols, and what it takes to find their owners. */
#ifndef LOADERS_SYMBOLS_SCHEME_H
#define LOADERS_SYMBOLS_SCHEME_H

#include "loaders/symbols/reference.h"

/* One binary's symbols, each once. */
struct symbol_set {
    struct build *build;
    entity_id parent;
    VECTOR(struct bytes) symbols;
    VECTOR(struct bytes)
    units; /* beside those: the last symbol before each, in its section, that begins a Mono image's
              code */
    struct bytes unit;           /* of the one whose owner is being found */
    bool underscored;            /* C names have a `_` before them, as in Mach-O */
    bool has_pieces;             /* see owners_assign */
    struct reference *reference; /* for a managed scheme */
    void *scheme_state;          /* whatever the scheme's `prepare` left */
};

struct owner {
    entity_id entity; /* NO_ENTITY if the symbol is C or C++ */
    enum role role;
    bool is_part; /* data or a stub that goes with the entity, and is not counted as an item */
    bool guessed;
    struct identity identity;
};

struct scheme {
    /* A symbol that fits one of these shows that the binary uses the scheme. */
    const char *const *evidence;
    enum mangling mangling;
    const char *runtime; /* the heading for its C and C++ symbols */
    void (*prepare)(struct symbol_set *symbol_set);
    struct owner (*find_owner)(struct symbol_set *symbol_set, struct bytes symbol);
};

extern const struct scheme aot_scheme, mono_scheme;

#endif
