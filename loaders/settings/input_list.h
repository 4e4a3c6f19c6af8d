/* A build's inputs, as they are gathered from the files that list them. */
#ifndef LOADERS_SETTINGS_INPUT_LIST_H
#define LOADERS_SETTINGS_INPUT_LIST_H

#include "model/base/error.h"
#include "model/build/build.h"
#include "model/build/inputs.h"

struct input_list {
    struct build *build;
    struct inputs *inputs;
};

/* These copy the text. An input that is there keeps its value, and the index of either is returned.
 */
uint32_t input_list_add(struct input_list list, struct build_input input);
struct input_assembly *input_list_assembly(struct input_list list, struct bytes name);

/* A package of the runtime's own is the runtime, and its assemblies are the framework. */
void input_list_add_packaged(struct input_list list, struct bytes assembly, struct bytes package,
                             struct bytes version);

/* App.ilc.rsp, which is the record of what the compiler was given. */
bool arguments_read(struct input_list list, struct bytes text, struct error *error);

/* project.assets.json. A later restore may have changed it, so it gives no version that is known.
 */
bool assets_read(struct input_list list, struct bytes text, struct error *error);

/* App.deps.json, which a published app has beside it or in its single file. */
bool deps_read(struct input_list list, struct bytes text, struct error *error);

/* These write a file that reads the same, and has nothing else: no feed, folder of packages, or
 * knob whose value could be a secret. */
bool arguments_write_what_is_read(struct bytes text, struct text *out, struct error *error);
bool assets_write_what_is_read(struct bytes text, struct text *out, struct error *error);
bool deps_write_what_is_read(struct bytes text, struct text *out, struct error *error);

#endif
