/* What project.assets.json and App.deps.json have in common. Each has targets, and a target maps
 * ID/VERSION to a library: a package or a project, with its dependencies and its files. */
#ifndef LOADERS_SETTINGS_LIBRARIES_H
#define LOADERS_SETTINGS_LIBRARIES_H

#include "loaders/settings/input_list.h"

#include <jansson.h>

struct libraries {
    json_t *document; /* the caller releases it */
    json_t *target;
    const char *target_name;
};

/* Fails, with nothing to release, if the text is not JSON or has no target. */
bool libraries_parse(struct bytes text, struct libraries *libraries, struct error *error);

/* Of a project with several targets, chooses the one for the runtime identifier that `folder` ends
 * in, if there is one. */
void libraries_choose_target(struct libraries *libraries, struct bytes folder);

/* Such as "package" or "project". Empty if the file does not say. */
struct bytes libraries_type(const struct libraries *libraries, const char *key);

/* Lists which of the packages in the list need which, and marks those that projects ask for. */
void libraries_read_needs(const struct libraries *libraries, struct input_list list);

#endif
