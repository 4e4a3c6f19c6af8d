/* What makes a thing the same in two builds.
 *
 * Compilers number what they generate, and an unrelated edit renumbers it. `key` leaves those
 * numbers out and `serial` keeps them: things with one key may be the same, and within one build
 * key and serial together tell things apart. */
#ifndef MODEL_BUILD_IDENTITY_H
#define MODEL_BUILD_IDENTITY_H

#include "model/base/hash.h"

struct identity {
    uint64_t key;
    uint32_t serial; /* 0 where nothing was left out */
};

/* Text in which nothing is numbered. */
static inline struct identity identity_of_text(struct bytes text)
{
    return (struct identity){hash_bytes(text), 0};
}

/* A name from .NET metadata, less the numbers of lambdas, closures, state machines and the like. */
struct identity identity_of_name(struct bytes name);

/* The same for any text that may have such names in it. */
struct identity identity_without_numbers(struct bytes text);

/* A file's name, less its content hash and with an assembly's ending as .dll; or an app folder's,
 * less its version. */
struct identity identity_of_file(struct bytes name);

static inline struct identity identity_join(struct identity outer, struct identity inner)
{
    uint32_t serial = outer.serial * 0x9e3779b1U + inner.serial;
    return (struct identity){hash_join(outer.key, inner.key), serial};
}

static inline struct identity identity_with(struct identity identity, uint64_t value)
{
    return (struct identity){hash_join(identity.key, value), identity.serial};
}

/* Lets `detail` tell things apart without keeping them from pairing up. */
static inline struct identity identity_refine(struct identity identity, uint64_t detail)
{
    return (struct identity){identity.key, (uint32_t)hash_join(identity.serial, detail)};
}

static inline uint64_t identity_exact(struct identity identity)
{
    return hash_join(identity.key, identity.serial);
}

#endif
