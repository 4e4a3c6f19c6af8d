#include "loaders/settings/libraries.h"
#include "model/build/packages.h"

/* A library's lists of files. Each file is known by its path in the package, of which the SDK keeps
 * only the end when it publishes. */
static const struct file_group {
    const char *name;
    unsigned kept_parts; /* of the path; 0 for all of it */
    bool has_assemblies;
} file_groups[] = {
    {.name = "runtime", .kept_parts = 1, .has_assemblies = true},
    {.name = "native", .kept_parts = 1},
    {.name = "resources", .kept_parts = 2}, /* de/App.resources.dll */
    {.name = "runtimeTargets", .has_assemblies = true},
};

static struct bytes published_path(const struct file_group *group, struct bytes path)
{
    unsigned parts = 0;
    for (size_t at = path.size; at > 0; at--)
        if (path.at[at - 1] == '/' && ++parts == group->kept_parts)
            return bytes_skip(path, at);
    return path;
}

static void add_file(struct input_list list, const struct file_group *group, struct bytes path,
                     struct provenance provenance)
{
    struct inputs *inputs = list.inputs;
    uint64_t key = packages_file_key(published_path(group, path));
    if (map_add(&inputs->file_index, key, inputs->files.count) == inputs->files.count)
        VECTOR_PUSH(inputs->files, provenance);
    struct bytes name = bytes_after_last(path, '/');
    if (!group->has_assemblies || bytes_contain(path, "/native/") ||
        !bytes_strip_suffix(&name, ".dll"))
        return;
    struct input_assembly *assembly = input_list_assembly(list, name);
    if (assembly->origin == ORIGIN_UNKNOWN) {
        assembly->origin = provenance.origin;
        assembly->package = provenance.package;
    }
}

static void add_runtime(struct input_list list, struct bytes version)
{
    input_list_add(
        list, (struct build_input){.kind = INPUT_RUNTIME, .name = BYTES(".NET"), .value = version});
}

/* Adds the input that a library is, if it is one, and returns where its files come from. */
static struct provenance add_library(struct input_list list, struct bytes key, struct bytes type)
{
    struct bytes id = bytes_split(&key, '/');
    if (bytes_is(type, "project"))
        return (struct provenance){.origin = ORIGIN_PROJECT};
    if (bytes_is(type, "runtimepack")) {
        if (bytes_contain(id, "Microsoft.NETCore.App."))
            add_runtime(list, key);
        return (struct provenance){.origin = ORIGIN_FRAMEWORK};
    }
    uint32_t package =
        bytes_is(type, "package") && id.size
            ? input_list_add(list,
                             (struct build_input){.kind = INPUT_PACKAGE, .name = id, .value = key})
            : NO_INPUT;
    return (struct provenance){package == NO_INPUT ? ORIGIN_UNKNOWN : ORIGIN_PACKAGE, package};
}

static void read_library(struct input_list list, const struct libraries *deps, const char *key)
{
    struct provenance provenance = add_library(list, bytes_of(key), libraries_type(deps, key));
    const json_t *library = json_object_get(deps->target, key);
    for (size_t i = 0; provenance.origin != ORIGIN_UNKNOWN && i < COUNT_OF(file_groups); i++) {
        const char *path = NULL;
        json_t *file = NULL;
        json_object_foreach(json_object_get(library, file_groups[i].name), path, file)
            add_file(list, &file_groups[i], bytes_of(path), provenance);
    }
}

/* An app that does not ship the runtime has only its release: .NETCoreApp,Version=v10.0/osx-arm64.
 */
static void read_release(struct input_list list, struct bytes target)
{
    if (bytes_strip_prefix(&target, ".NETCoreApp,Version=v"))
        add_runtime(list, bytes_of(arena_format(list.build->arena, "%.*s.x",
                                                BYTES_PRINT(bytes_before(target, '/')))));
}

bool deps_read(struct input_list list, struct bytes text, struct error *error)
{
    struct libraries deps;
    if (!libraries_parse(text, &deps, error))
        return false;
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(deps.target, key, library) read_library(list, &deps, key);
    libraries_read_needs(&deps, list);
    struct bytes target = bytes_of(deps.target_name);
    read_release(list, target);
    bytes_split(&target, '/');
    list.inputs->platform = arena_copy(list.build->arena, target);
    json_decref(deps.document);
    return true;
}

/* Copies the keys of one of a library's lists, and none of their values. */
static void keep_names(json_t *kept, const json_t *library, const char *list)
{
    json_t *names = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(library, list), name, value)
        json_object_set_new(names, name, json_integer(0));
    if (json_object_size(names))
        json_object_set(kept, list, names);
    json_decref(names);
}

bool deps_write_what_is_read(struct bytes text, struct text *out, struct error *error)
{
    struct libraries deps;
    if (!libraries_parse(text, &deps, error))
        return false;
    json_t *target = json_object();
    const char *key = NULL;
    json_t *library = NULL;
    json_object_foreach(deps.target, key, library)
    {
        json_t *kept = json_pack("{ss}", "type", libraries_type(&deps, key).at);
        keep_names(kept, library, "dependencies");
        for (size_t i = 0; i < COUNT_OF(file_groups); i++)
            keep_names(kept, library, file_groups[i].name);
        json_object_set_new(target, key, kept);
    }
    json_t *document = json_pack("{s{so}}", "targets", deps.target_name, target);
    char *written = json_dumps(document, JSON_COMPACT);
    if (!written)
        memory_exhausted();
    text_add_string(out, written);
    free(written);
    json_decref(document);
    json_decref(deps.document);
    return true;
}
