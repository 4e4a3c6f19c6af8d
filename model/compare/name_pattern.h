/* Names that stand for whatever fits them: *.so, System.Text.* or *.woff. An assembly is also known
 * by the name of its file, even where it has been compiled into another. */
#ifndef MODEL_COMPARE_NAME_PATTERN_H
#define MODEL_COMPARE_NAME_PATTERN_H

#include "model/compare/domain.h"
#include "model/compare/selection.h"

bool name_is_pattern(const char *name);

/* Whether it ends as a file's name does, and no .NET name would: font.woff, but not App.dll. */
bool name_is_of_data_file(const char *name);

/* False, with `selection` as it was, if nothing fits. The baseline may be NULL. */
bool name_pattern_select(const struct build *const builds[SIDES], struct lookup_domain domain,
                         const char *name, struct selection *selection);

#endif
