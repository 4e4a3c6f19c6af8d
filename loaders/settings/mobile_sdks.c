#include "loaders/settings/mobile_sdks.h"

#include "loaders/input/origin.h"

/* NuGet's assets do not list these, and their versions are not the runtime's. */
static bool is_platform_assembly(struct bytes name)
{
    static const char *const names[] = {
        "Microsoft.iOS",         "Microsoft.tvOS",      "Microsoft.macOS",
        "Microsoft.MacCatalyst", "Microsoft.Android.*", "Mono.Android*",
        "Java.Interop",          "_Microsoft.*",        NULL};
    return bytes_match_any(name, names);
}

static void mark_framework(struct inputs *inputs)
{
    for (uint32_t i = 0; i < inputs->assemblies.count; i++) {
        struct input_assembly *assembly = &inputs->assemblies.at[i];
        /* If the assets are there, they have claimed each System.* that is a package. */
        bool is_runtimes =
            inputs->has_packages && bytes_is(bytes_before(assembly->name, '.'), "System");
        if (assembly->is_trimmed_copy && assembly->origin == ORIGIN_UNKNOWN &&
            (is_runtimes || is_platform_assembly(assembly->name)))
            assembly->origin = ORIGIN_FRAMEWORK;
    }
}

/* Android's SDK roots all that the trimmer kept, except the core library. */
static bool are_all_rooted(const struct inputs *inputs)
{
    uint32_t rooted = 0;
    for (uint32_t i = 0; i < inputs->assemblies.count; i++) {
        const struct input_assembly *assembly = &inputs->assemblies.at[i];
        if (!assembly->is_trimmed_copy || bytes_is(assembly->name, "System.Private.CoreLib"))
            continue;
        if (inputs_find(inputs, INPUT_ROOT_ASSEMBLY, assembly->name) == NO_INPUT)
            return false;
        rooted += assembly->origin == ORIGIN_FRAMEWORK;
    }
    return rooted;
}

/* Apple's SDK passes on the trimmer's root, which is the program's own assembly. */
static void mark_roots(struct input_list list)
{
    struct inputs *inputs = list.inputs;
    inputs->is_all_rooted = are_all_rooted(inputs);
    for (uint32_t i = 0; inputs->trimmed_for.size && i < inputs->all.count; i++) {
        struct build_input *root = &inputs->all.at[i];
        if (root->kind == INPUT_ROOT_ASSEMBLY)
            root->is_from_sdk =
                inputs->is_all_rooted || bytes_equal(root->name, list.build->entry_assembly);
    }
}

/* With no arguments, the target framework in obj/Release/net11.0-ios/RID/native/ still tells. */
static bool is_for_apple(struct input_list list)
{
    static const char *const platforms[] = {"ios*", "tvos*", "macos*", "maccatalyst*", NULL};
    const struct build *build = list.build;
    if (list.inputs->trimmed_for.size && bytes_contain(list.inputs->trimmed_for, "osx-"))
        return true;
    struct bytes native = file_parent(bytes_of(file_whole_path(build->origin->file, build->arena)));
    struct bytes above = file_parent(file_parent(native));
    struct bytes framework = bytes_skip(above, file_parent(above).size);
    return bytes_match_any(bytes_after_last(list.inputs->trimmed_for, '_'), platforms) ||
           (bytes_has_suffix(native, "/native/") && bytes_has_prefix(framework, "net") &&
            bytes_match_any(bytes_after_last(framework, '-'), platforms));
}

void mobile_sdks_mark(struct input_list list)
{
    mark_framework(list.inputs);
    mark_roots(list);
    list.inputs->is_apple_sdk = is_for_apple(list);
}
