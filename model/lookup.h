/* Finds what a NAME on the command line means.
 *
 * A NAME is a full name or its tail, perhaps after `Assembly!`, or else a symbol or graph label.
 * Overloads and instantiations of one member are one match, as are the parts of a namespace. */
#ifndef MODEL_LOOKUP_H
#define MODEL_LOOKUP_H

#include "model/base/error.h"
#include "model/selection.h"

enum lookup_result { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_AMBIGUOUS };

/* Fills `selection` if it finds one match, and `error` if not. */
enum lookup_result lookup_name(const struct comparison *comparison, const char *name,
                               struct selection *selection, struct error *error);

/* A piece of `name` that every symbol for it contains. It may be empty. */
struct bytes lookup_stem(const char *name);

#endif
