#include "loaders/settings/input_list.h"

#include <jansson.h>

/* Of the targets, the one with a runtime identifier has all that was compiled, and comes last. */
static json_t *last_target(const json_t *assets)
{
    json_t *last = NULL;
    const char *name = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(assets, "targets"), name, target) last = target;
    return last;
}

/* A key is ID/VERSION. */
static void read_library(struct input_list list, struct bytes key, const json_t *library)
{
    const char *type = json_string_value(json_object_get(library, "type"));
    bool is_project = type && strcmp(type, "project") == 0;
    struct bytes id = bytes_split(&key, '/');
    const char *path = NULL;
    json_t *file = NULL;
    json_object_foreach(json_object_get(library, "runtime"), path, file)
    {
        struct bytes assembly = bytes_after_last(bytes_of(path), '/');
        if (!bytes_strip_suffix(&assembly, ".dll"))
            continue;
        if (is_project)
            input_list_assembly(list, assembly)->origin = ORIGIN_PROJECT;
        else if (!list.inputs->has_settings)
            input_list_add_packaged(list, assembly, id, key);
    }
    uint32_t package = inputs_find(list.inputs, INPUT_PACKAGE, id);
    if (package != UINT32_MAX)
        list.inputs->all.at[package].name = arena_copy(list.build->arena, id);
}

static void read_needs(struct inputs *inputs, struct bytes key, const json_t *library)
{
    uint32_t package = inputs_find(inputs, INPUT_PACKAGE, bytes_before(key, '/'));
    const char *name = NULL;
    json_t *version = NULL;
    json_object_foreach(json_object_get(library, "dependencies"), name, version)
    {
        uint32_t needed =
            package == UINT32_MAX ? package : inputs_find(inputs, INPUT_PACKAGE, bytes_of(name));
        if (needed != UINT32_MAX)
            VECTOR_PUSH(inputs->needs, (struct package_need){.package = package, .needed = needed});
    }
}

static json_t *parse(struct bytes text, struct error *error)
{
    json_error_t problem;
    json_t *assets = json_loadb(text.at, text.size, 0, &problem);
    if (!assets)
        error_format(error, "line %d: %s", problem.line, problem.text);
    return assets;
}

bool assets_write_what_is_read(struct bytes text, struct text *out, struct error *error)
{
    json_t *assets = parse(text, error);
    json_t *target = last_target(assets);
    json_t *libraries = json_object();
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(target, key, library)
        json_object_set_new(libraries, key,
                            json_pack("{sO*sO*sO*}", "type", json_object_get(library, "type"),
                                      "dependencies", json_object_get(library, "dependencies"),
                                      "runtime", json_object_get(library, "runtime")));
    json_t *kept = json_pack("{s{so}}", "targets", "", libraries);
    char *written = target ? json_dumps(kept, JSON_INDENT(1)) : NULL;
    bool is_written = written || (assets && error_set(error, "it lists no target"));
    text_add_string(out, written ? written : "");
    free(written);
    json_decref(kept);
    json_decref(assets);
    return is_written;
}

bool assets_read(struct input_list list, struct bytes text, struct error *error)
{
    json_t *assets = parse(text, error);
    if (!assets)
        return false;
    json_t *target = last_target(assets);
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(target, key, library) read_library(list, bytes_of(key), library);
    json_object_foreach(target, key, library) read_needs(list.inputs, bytes_of(key), library);
    json_decref(assets);
    list.inputs->has_packages |= target != NULL;
    return target || error_set(error, "it lists no target");
}
