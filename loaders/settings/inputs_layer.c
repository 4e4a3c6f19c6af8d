#include "loaders/settings/inputs_layer.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/input/origin.h"
#include "loaders/settings/input_list.h"
#include "model/base/limits.h"

static void free_inputs(void *held)
{
    struct inputs *inputs = held;
    free(inputs->all.at);
    free(inputs->assemblies.at);
    free(inputs->needs.at);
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

bool inputs_add(struct build *build, struct error *error)
{
    struct input_list list = {
        .build = build,
        .inputs = arena_hold(build->arena, free_inputs, memory_zeroed(1, sizeof(struct inputs)))};
    bool has_arguments = read_file(list, build->origin->arguments, arguments_read, error);
    bool has_assets = read_file(list, build->origin->assets, assets_read, error);
    read_versions(list);
    build->inputs = list.inputs;
    if (list.inputs->all.count < LIMIT_INPUTS)
        return has_arguments && has_assets;
    list.inputs->has_packages = list.inputs->has_settings = false;
    return error_set(error, "%s has %d packages and settings or more", build->name, LIMIT_INPUTS);
}
