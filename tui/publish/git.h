/* Asks git about the user's repository. Nothing here changes it. */
#ifndef TUI_PUBLISH_GIT_H
#define TUI_PUBLISH_GIT_H

#include "tui/system/child.h"

/* Runs git in a folder, with no hooks. `index` is optional: a file to use in place of the
 * repository's own. `out` is optional too. */
bool git_run(const char *folder, const char *index, const char *const *arguments, struct bytes *out,
             struct errand errand);

/* What git prints, less its last line end. NULL if it fails. */
const char *git_ask(const char *folder, const char *const *arguments, struct errand errand);

/* The commit at which HEAD left `ref`. NULL on failure. */
const char *git_find_base(const char *root, const char *ref, struct errand errand);

enum { SHORT_HASH = 7 };

#endif
