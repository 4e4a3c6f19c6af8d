/* Known names, by their mangled forms. Mangling loses the punctuation, so this is how a symbol is
 * split with certainty. It refers to the entities of one build, or of those that extend it. */
#ifndef LOADERS_SYMBOLS_LEXICON_H
#define LOADERS_SYMBOLS_LEXICON_H

#include "model/build/build.h"

enum mangling {
    MANGLING_AOT,  /* Assembly_Namespace_Type; assemblies and namespaces are entries too */
    MANGLING_MONO, /* Namespace_Type; each type has a lexicon of its methods */
};

/* An entry that only says that some symbol had a type of this name. */
#define SEEN_TYPE ((entity_id)(UINT32_MAX - 1))

enum { LEXICON_PREFIX_BITS = 1 << 20 };

struct lexicon {
    struct map entries;
    entity_id *homonyms; /* by entity: another with the same mangled name */
    uint8_t
        prefixes[LEXICON_PREFIX_BITS / 8]; /* by hash: a clear bit says that no entry begins so */
};

struct lexicon *lexicon_new(const struct build *known, enum mangling mangling);
void lexicon_free(void *lexicon); /* in the form that arena_hold takes */

void lexicon_add(struct lexicon *lexicon, struct bytes mangled, entity_id entity);

enum { MOST_MATCHES = 24 };

struct matches {
    uint32_t count;
    struct match {
        entity_id entity;
        uint32_t size;
    } at[MOST_MATCHES];
};

/* The entries that `text` starts with, in whole words, shortest first. With `type`, its methods. */
void lexicon_match(const struct lexicon *lexicon, entity_id type, struct bytes text,
                   struct matches *matches);

/* How many generic parameters a label such as Dictionary<,> or Find<>(int) declares. */
uint32_t lexicon_arity(const struct entity *entity);

/* A name as Mono writes it in a symbol. */
void lexicon_mangle_mono(struct bytes name, struct text *text);

#endif
