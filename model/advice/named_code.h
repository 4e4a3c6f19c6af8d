/* The framework's code, by name, that some change is known to take out. */
#ifndef MODEL_ADVICE_NAMED_CODE_H
#define MODEL_ADVICE_NAMED_CODE_H

#include "model/compare/selection.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A list of these ends at one with no owners. Its first is in a build only before the change. */
struct named_code {
    const char *const *owners;  /* patterns for types, namespaces or native libraries */
    const char *const *members; /* for those types' methods; NULL for all that is in them */
};

#define NAMED_CODE(...) ((const struct named_code[]){__VA_ARGS__, {0}})

enum { MOST_CODE_LISTS = 32 };

/* Adds each list's items to the selection with its index. A list may be NULL. Returns a bit for
 * each whose first code the build has. */
uint32_t named_code_select(const struct build *build, const struct named_code *const *lists,
                           unsigned count, struct selection *selections);

#endif
