/* Has the .NET SDK make all that whybig reads of a project. */
#ifndef TUI_PUBLISH_DOTNET_H
#define TUI_PUBLISH_DOTNET_H

#include "tui/publish/project.h"

/* The file that `whybig --targets` prints, for a publish that the user runs. */
void dotnet_write_targets(struct text *text);

struct publish {
    const struct project *project;
    const char *copy;             /* of the project's root, to build in */
    const char *file;             /* the project's, from there */
    const char *const *arguments; /* the user's */
    const char *settings;         /* optional: properties, as a project file has them, one a line */
};

/* Returns the path of the build: its mstat if it has one, or else the published folder. On failure
 * it is NULL, and the message has the compiler's errors, each on an indented line. */
const char *dotnet_publish(struct publish publish, struct errand errand);

/* A hash of all that a publish of this project depends on, but for the source. */
bool dotnet_identify(const struct project *project, const char *const *arguments, uint64_t *hash,
                     struct errand errand);

#endif
