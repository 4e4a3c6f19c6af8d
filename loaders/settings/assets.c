#include "loaders/settings/libraries.h"

static const char own_references[] = "projectFileDependencyGroups";

static void read_library(struct input_list list, const struct libraries *assets, const char *key)
{
    bool is_project = bytes_is(libraries_type(assets, key), "project");
    struct bytes version = bytes_of(key);
    struct bytes id = bytes_split(&version, '/');
    const char *path = NULL;
    json_t *file = NULL;
    json_object_foreach(json_object_get(json_object_get(assets->target, key), "runtime"), path,
                        file)
    {
        struct bytes assembly = bytes_after_last(bytes_of(path), '/');
        if (!bytes_strip_suffix(&assembly, ".dll"))
            continue;
        const struct input_assembly *listed =
            inputs_assembly(list.inputs, build_assembly_name(list.build, assembly));
        if (is_project)
            input_list_assembly(list, assembly)->origin = ORIGIN_PROJECT;
        else if (!list.inputs->has_settings || (listed && listed->is_trimmed_copy))
            input_list_add_packaged(list, assembly, id, version);
    }
    uint32_t package = inputs_find(list.inputs, INPUT_PACKAGE, id);
    if (package != NO_INPUT)
        list.inputs->all.at[package].name = arena_copy(list.build->arena, id);
    /* A metapackage has no assembly, but it is what the project asks for. */
    else if (!is_project)
        input_list_add(list,
                       (struct build_input){
                           .kind = INPUT_PACKAGE, .name = id, .value = version, .is_empty = true});
}

/* The project itself is none of the libraries. Each of its references reads "ID >= VERSION". */
static void read_own_references(struct inputs *inputs, const struct libraries *assets)
{
    const char *framework = NULL;
    json_t *references = NULL;
    json_object_foreach(json_object_get(assets->document, own_references), framework, references)
    {
        for (size_t i = 0; i < json_array_size(references); i++) {
            const char *text = json_string_value(json_array_get(references, i));
            uint32_t package =
                inputs_find(inputs, INPUT_PACKAGE, bytes_before(bytes_of(text ? text : ""), ' '));
            if (package != NO_INPUT)
                inputs->all.at[package].is_direct = true;
        }
    }
}

static json_t *shortened_target(json_t *target)
{
    json_t *libraries = json_object();
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(target, key, library)
        json_object_set_new(libraries, key,
                            json_pack("{sO*sO*sO*}", "type", json_object_get(library, "type"),
                                      "dependencies", json_object_get(library, "dependencies"),
                                      "runtime", json_object_get(library, "runtime")));
    return libraries;
}

bool assets_write_what_is_read(struct bytes text, struct text *out, struct error *error)
{
    struct libraries assets;
    if (!libraries_parse(text, &assets, error))
        return false;
    json_t *targets = json_object();
    const char *name = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(assets.document, "targets"), name, target)
    {
        if (target == assets.target || strchr(name, '/'))
            json_object_set_new(targets, name, shortened_target(target));
    }
    json_t *kept = json_pack("{sosO*}", "targets", targets, own_references,
                             json_object_get(assets.document, own_references));
    char *written = json_dumps(kept, JSON_INDENT(1));
    if (!written)
        memory_exhausted();
    text_add_string(out, written);
    free(written);
    json_decref(kept);
    json_decref(assets.document);
    return true;
}

bool assets_read(struct input_list list, struct bytes text, struct error *error)
{
    struct libraries assets;
    if (!libraries_parse(text, &assets, error))
        return false;
    libraries_choose_target(&assets, list.inputs->trimmed_for);
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(assets.target, key, library) read_library(list, &assets, key);
    libraries_read_needs(&assets, list);
    read_own_references(list.inputs, &assets);
    json_decref(assets.document);
    return true;
}
