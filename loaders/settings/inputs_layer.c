#include "loaders/settings/inputs_layer.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/input/origin.h"
#include "loaders/settings/input_list.h"
#include "loaders/settings/mobile_sdks.h"
#include "model/base/limits.h"
#include "model/build/packages.h"

static void free_inputs(void *held)
{
    struct inputs *inputs = held;
    free(inputs->all.at);
    free(inputs->assemblies.at);
    free(inputs->needs.at);
    free(inputs->files.at);
    map_free(&inputs->file_index);
    map_free(&inputs->assembly_index);
    free(inputs);
}

static bool read_file(struct input_list list, const struct file *file,
                      bool (*read)(struct input_list, struct bytes, struct error *),
                      struct error *error)
{
    if (!file)
        return true;
    struct arena arena = {0};
    struct bytes text;
    file = container_unpack(file, &arena, error);
    bool was_read = file && stream_read_whole(file, &arena, &text, error) &&
                    ((encoding_decode(&text, &arena, error) && read(list, text, error)) ||
                     error_within(error, file->path));
    arena_free(&arena);
    return was_read;
}

static struct bytes version_text(struct arena *arena, const uint16_t numbers[4])
{
    return bytes_of(
        numbers[3]
            ? arena_format(arena, "%u.%u.%u.%u", numbers[0], numbers[1], numbers[2], numbers[3])
            : arena_format(arena, "%u.%u.%u", numbers[0], numbers[1], numbers[2]));
}

static const struct assembly_version *find_version(const struct origin *origin, struct bytes name)
{
    for (uint32_t i = 0; i < origin->version_count; i++)
        if (bytes_equal(origin->versions[i].name, name))
            return &origin->versions[i];
    return NULL;
}

/* With no list of them, the framework's assemblies are known by having the runtime's version, and
 * the solution's by having the entry assembly's, and a name like it. */
static enum assembly_origin guess_origin(const struct assembly_version *assembly,
                                         const struct assembly_version *runtime,
                                         const struct assembly_version *entry)
{
    static const char *const framework[] = {"System.*", "Microsoft.*", NULL};
    if (bytes_has_prefix(assembly->name, "System.Private.") ||
        (runtime && bytes_match_any(assembly->name, framework) &&
         assembly->numbers[0] == runtime->numbers[0]))
        return ORIGIN_FRAMEWORK;
    bool is_like_entry =
        entry && memcmp(assembly->numbers, entry->numbers, sizeof entry->numbers) == 0 &&
        bytes_equal(bytes_before(assembly->name, '.'), bytes_before(entry->name, '.'));
    return is_like_entry ? ORIGIN_PROJECT : ORIGIN_UNKNOWN;
}

static void read_versions(struct input_list list)
{
    const struct origin *origin = list.build->origin;
    struct arena *arena = list.build->arena;
    const struct assembly_version *runtime = find_version(origin, BYTES("System.Private.CoreLib"));
    const struct assembly_version *entry = find_version(origin, list.build->entry_assembly);
    for (uint32_t i = 0; i < origin->version_count; i++) {
        struct input_assembly *assembly = input_list_assembly(list, origin->versions[i].name);
        enum assembly_origin guess = guess_origin(&origin->versions[i], runtime, entry);
        assembly->version = version_text(arena, origin->versions[i].numbers);
        if (assembly->origin == ORIGIN_UNKNOWN &&
            (guess == ORIGIN_FRAMEWORK || !list.inputs->has_packages))
            assembly->origin = guess;
    }
    input_list_assembly(list, list.build->entry_assembly)->origin = ORIGIN_PROJECT;
    if (runtime)
        input_list_add(list, (struct build_input){
                                 .kind = INPUT_RUNTIME,
                                 .name = BYTES(".NET"),
                                 .value = bytes_of(arena_format(
                                     arena, "%u.%u.x", runtime->numbers[0], runtime->numbers[1]))});
}

static bool read_for_mstat(struct input_list list, struct error *error)
{
    const struct origin *origin = list.build->origin;
    bool has_arguments = read_file(list, origin->arguments, arguments_read, error);
    bool has_assets = read_file(list, origin->assets, assets_read, error);
    read_versions(list);
    mobile_sdks_mark(list);
    list.build->inputs = list.inputs;
    return has_arguments && has_assets;
}

struct deps_file {
    const struct file *file;
    struct bytes stem; /* its path, less .deps.json */
    bool is_of_app;    /* it has a runtimeconfig.json, which a plug-in's has not */
};

static bool is_better(struct deps_file one, struct deps_file other)
{
    if (!other.file || one.is_of_app != other.is_of_app)
        return !other.file || one.is_of_app;
    return file_folder(one.file).size < file_folder(other.file).size;
}

/* Of several, an app's comes before a library's, and then the outermost. */
static struct deps_file choose_deps(file_list files, struct arena *arena)
{
    struct deps_file best = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        struct deps_file each = {.file = files.at[i], .stem = bytes_of(files.at[i]->path)};
        if (each.file->link || !bytes_strip_suffix(&each.stem, ".deps.json"))
            continue;
        each.is_of_app = file_list_find(
            files, arena_format(arena, "%.*s.runtimeconfig.json", BYTES_PRINT(each.stem)));
        best = is_better(each, best) ? each : best;
    }
    return best;
}

/* A single-file app has the file inside it. Below the top folder, as in a package's tools/, it is
 * taken for the program only if it is most of the bundle. */
static struct deps_file find_deps(struct build *build)
{
    static const char *const no_hosts[] = {"*.dll", "*.so",   "*.dylib", "*.blob", "*.br",
                                           "*.gz",  "*.wasm", "*.json",  NULL};
    file_list files = build->origin->members;
    struct deps_file found = choose_deps(files, build->arena);
    int64_t total = 0;
    for (uint32_t i = 0; i < files.count; i++)
        total += files.at[i]->size;
    for (uint32_t i = 0; !found.file && i < files.count; i++) {
        const struct file *file = files.at[i];
        const struct container_format *format = NULL;
        file_list members = {0};
        struct error ignored;
        bool is_at_top =
            build_entity(build, build_item(build, (item_id)i)->entity)->parent == NO_ENTITY;
        if ((is_at_top || file->size > total / 2) && !file->link &&
            !bytes_match_any(file_name(file), no_hosts) &&
            container_open_in_bundle(&file, build->arena, &format, &members, &ignored))
            found = choose_deps(members, build->arena);
    }
    return found;
}

/* A pack has zeroes in place of a file that could not be read, and its record has the note. */
static bool is_left_out_of_pack(const struct file *file)
{
    char first[1];
    struct bytes head;
    struct error ignored;
    return file->pack && (!stream_head(file, first, sizeof first, &head, &ignored) ||
                          bytes_peek(head, 0) == '\0');
}

static bool read_for_bundle(struct input_list list, struct error *error)
{
    struct build *build = list.build;
    struct deps_file deps = find_deps(build);
    if (!deps.file || is_left_out_of_pack(deps.file))
        return true;
    if (!read_file(list, deps.file, deps_read, error))
        return false;
    origin_consult(build, deps.file);
    build->inputs = list.inputs;
    /* Other assemblies may have entry points too, but the host starts this one. */
    const struct input_assembly *entry =
        inputs_assembly(list.inputs, build_assembly_name(build, bytes_after_last(deps.stem, '/')));
    if (deps.is_of_app && entry) {
        build->entry_assembly = entry->name;
        build->origin->entry_member = 0;
    }
    return true;
}

bool inputs_add(struct build *build, struct error *error)
{
    struct input_list list = {
        .build = build,
        .inputs = arena_hold(build->arena, free_inputs, memory_zeroed(1, sizeof(struct inputs)))};
    bool is_read =
        build->traits & BUILD_BUNDLE ? read_for_bundle(list, error) : read_for_mstat(list, error);
    packages_find_bringers(list.inputs);
    if (list.inputs->all.count < LIMIT_INPUTS)
        return is_read;
    list.inputs->has_packages = list.inputs->has_settings = false;
    return error_set(error, "%s has %d packages and settings or more", build->name, LIMIT_INPUTS);
}
