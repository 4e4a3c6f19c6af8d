#include "loaders/settings/libraries.h"

bool libraries_parse(struct bytes text, struct libraries *libraries, struct error *error)
{
    json_error_t problem;
    *libraries = (struct libraries){.document = json_loadb(text.at, text.size, 0, &problem)};
    if (!libraries->document)
        return error_set(error, "line %d: %s", problem.line, problem.text);
    /* The target with a runtime identifier has all that was compiled. */
    const char *name = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(libraries->document, "targets"), name, target)
    {
        if (libraries->target && strchr(libraries->target_name, '/') && !strchr(name, '/'))
            continue;
        libraries->target = target;
        libraries->target_name = name;
    }
    if (libraries->target)
        return true;
    json_decref(libraries->document);
    return error_set(error, "it lists no target");
}

void libraries_choose_target(struct libraries *libraries, struct bytes folder)
{
    const char *name = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(libraries->document, "targets"), name, target)
    {
        const char *slash = strchr(name, '/');
        if (slash && bytes_has_suffix(folder, slash + 1)) {
            libraries->target = target;
            libraries->target_name = name;
        }
    }
}

/* The assets have the type in the target, and a deps.json has it in a list of its own. */
struct bytes libraries_type(const struct libraries *libraries, const char *key)
{
    const json_t *type = json_object_get(json_object_get(libraries->target, key), "type");
    if (!type)
        type = json_object_get(
            json_object_get(json_object_get(libraries->document, "libraries"), key), "type");
    return bytes_of(json_is_string(type) ? json_string_value(type) : "");
}

static void make_direct(struct input_list list, uint32_t index, struct bytes project)
{
    struct build_input *package = &list.inputs->all.at[index];
    if (!package->is_direct)
        package->project = arena_copy(list.build->arena, project);
    package->is_direct = true;
}

static void read_needs_of(const struct libraries *libraries, const char *key,
                          struct input_list list)
{
    struct inputs *inputs = list.inputs;
    struct bytes id = bytes_before(bytes_of(key), '/');
    bool is_project = bytes_is(libraries_type(libraries, key), "project");
    uint32_t package = inputs_find(inputs, INPUT_PACKAGE, id);
    const char *name = NULL;
    json_t *version = NULL;
    json_object_foreach(json_object_get(json_object_get(libraries->target, key), "dependencies"),
                        name, version)
    {
        uint32_t needed = inputs_find(inputs, INPUT_PACKAGE, bytes_of(name));
        if (needed != NO_INPUT && is_project)
            make_direct(list, needed, id);
        else if (needed != NO_INPUT && package != NO_INPUT)
            VECTOR_PUSH(inputs->needs, (struct package_need){.package = package, .needed = needed});
    }
}

void libraries_read_needs(const struct libraries *libraries, struct input_list list)
{
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(libraries->target, key, library) read_needs_of(libraries, key, list);
    list.inputs->has_packages = true;
}
