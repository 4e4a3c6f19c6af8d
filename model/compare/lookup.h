/* Finds what a NAME on the command line means.
 *
 * A NAME is a full name or its tail, perhaps after `Assembly!`, or else a symbol, a graph label
 * or a pattern for files.
 * Overloads and instantiations of one member are one match, as are the parts of a namespace. */
#ifndef MODEL_COMPARE_LOOKUP_H
#define MODEL_COMPARE_LOOKUP_H

#include "model/base/error.h"
#include "model/compare/selection.h"

enum lookup_result { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_AMBIGUOUS };

/* Where to look. */
struct lookup_domain {
    unsigned layers; /* what is in any other layer cannot match, even if that has been made */
    enum accounting accounting; /* nor can what this does not count */
    /* A namespace comes with the namespaces and assemblies below it, and a section with the bytes
     * that have symbols. */
    bool takes_wholes;
    bool prefers_raw_rows; /* sections and symbols come before their owners */
};

/* Fills `selection` if it finds one match, and `error` if not. The baseline may be NULL. */
enum lookup_result lookup_name(const struct build *const builds[SIDES], struct lookup_domain domain,
                               const char *name, struct selection *selection, struct error *error);

/* Whether it could be a pattern for files, such as *.so. */
bool lookup_is_pattern(const char *name);

/* A piece of `name` that every symbol for it contains. It may be empty. */
struct bytes lookup_stem(struct bytes name);

/* Says that nothing has the name, and returns false. */
bool lookup_failed(const struct build *const builds[SIDES], const char *name, struct error *error);

#endif
