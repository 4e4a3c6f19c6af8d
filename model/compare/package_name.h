/* Names that stand for packages: an id, or a pattern of ids, in any case. Each means what would go
 * with those packages: their files and assemblies, and those of the packages that only they need.
 * `package:` before the name keeps an assembly or a namespace from being taken for it. */
#ifndef MODEL_COMPARE_PACKAGE_NAME_H
#define MODEL_COMPARE_PACKAGE_NAME_H

#include "model/base/error.h"
#include "model/compare/domain.h"
#include "model/compare/selection.h"

/* Whether the name has that prefix, or either build has such a package. The baseline may be NULL.
 */
bool package_name_is_meant(const struct build *const builds[SIDES], const char *name);

/* Fails if a build does not list its packages, since all of them would seem to be absent. */
bool package_name_can_select(const struct build *const builds[SIDES], const char *name,
                             struct error *error);

/* Fills an empty selection. Returns false, and leaves it empty, if nothing of the packages ships.
 */
bool package_name_select(const struct build *const builds[SIDES], struct lookup_domain domain,
                         const char *name, struct selection *selection);

#endif
