/* The project that the user means, and the folder that holds all that it is built from. */
#ifndef TUI_PUBLISH_PROJECT_H
#define TUI_PUBLISH_PROJECT_H

#include "loaders/pack/shelf.h"
#include "tui/system/child.h"

struct project {
    const char *root; /* a real path, with no slash at its end: its repository's, if it has one */
    const char *file; /* from the root */
    const char *name; /* the file's, less its extension */
    bool is_in_git;
};

/* `path` is a project file, a folder that has one, or a folder with one program below it. */
bool project_find(const char *path, bool needs_git, struct project *project, struct errand errand);

/* Lists the source files below a folder, by their paths from it: all but what git ignores, and what
 * is in bin/ or obj/ and was never committed. A repository within it is one entry. The caller frees
 * the list. */
bool project_list_files(const char *folder, bool is_in_git, path_list *files, struct errand errand);

#endif
