/* Finds what a NAME on the command line means.
 *
 * A NAME is a full name or its tail, perhaps after `Assembly!`, or else a symbol, a graph label
 * or a pattern.
 * Overloads and instantiations of one member are one match, as are the parts of a namespace. */
#ifndef MODEL_COMPARE_LOOKUP_H
#define MODEL_COMPARE_LOOKUP_H

#include "model/base/error.h"
#include "model/compare/domain.h"
#include "model/compare/selection.h"

enum lookup_result { LOOKUP_FOUND, LOOKUP_MISSING, LOOKUP_AMBIGUOUS };

/* Fills `selection` if it finds one match, and `error` if it finds several. The baseline may be
 * NULL. */
enum lookup_result lookup_name(const struct build *const builds[SIDES], struct lookup_domain domain,
                               const char *name, struct selection *selection, struct error *error);

/* A piece of `name` that every symbol for it contains. It may be empty. */
struct bytes lookup_stem(struct bytes name);

/* Says that nothing has the name, offers one like it, and returns false. */
bool lookup_failed(const struct build *const builds[SIDES], const char *name, struct error *error);

#endif
