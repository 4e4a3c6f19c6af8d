/* Private copies of the user's source, to build in. Each is a repository of its own that borrows
 * the user's objects, so a build that asks git for its version gets the same answer as at home. */
#ifndef TUI_PUBLISH_COPIES_H
#define TUI_PUBLISH_COPIES_H

#include "tui/system/child.h"

/* The source files below `from`, with uncommitted changes. Those below `skipped` are left out. */
bool copies_make_of_tree(const char *from, bool is_in_git, const char *skipped, const char *to,
                         struct errand errand);

/* A commit of the repository at `from`, with its submodules. */
bool copies_make_of_commit(const char *from, const char *commit, const char *to,
                           struct errand errand);

#endif
