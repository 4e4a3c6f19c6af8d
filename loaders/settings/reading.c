#include "loaders/settings/reading.h"

#include "model/base/limits.h"

uint32_t reading_add(struct reading reading, struct build_input input)
{
    uint32_t index = inputs_find(reading.inputs, input.kind, input.name);
    if (index != UINT32_MAX || reading.inputs->all.count == LIMIT_INPUTS)
        return index;
    input.name = arena_copy(reading.build->arena, input.name);
    input.value = arena_copy(reading.build->arena, input.value);
    VECTOR_PUSH(reading.inputs->all, input);
    return reading.inputs->all.count - 1;
}

struct input_assembly *reading_assembly(struct reading reading, struct bytes name)
{
    struct inputs *inputs = reading.inputs;
    name = build_assembly_name(reading.build, name);
    uint32_t index = map_add(&inputs->assembly_index, hash_bytes(name), inputs->assemblies.count);
    if (index == inputs->assemblies.count)
        VECTOR_PUSH(inputs->assemblies,
                    (struct input_assembly){.name = arena_copy(reading.build->arena, name)});
    return &inputs->assemblies.at[index];
}

static bool has_prefix_in_any_case(struct bytes text, const char *prefix)
{
    return bytes_is_any_case(bytes_take(text, strlen(prefix)), prefix);
}

void reading_add_packaged(struct reading reading, struct bytes assembly, struct bytes package,
                          struct bytes version)
{
    bool is_runtime = has_prefix_in_any_case(package, "Microsoft.NETCore.App.") ||
                      bytes_is_any_case(bytes_after_last(package, '.'), "ILCompiler");
    struct input_assembly *found = reading_assembly(reading, assembly);
    if (found->origin != ORIGIN_UNKNOWN)
        return;
    if (is_runtime)
        reading_add(reading, (struct build_input){
                                 .kind = INPUT_RUNTIME, .name = BYTES(".NET"), .value = version});
    found->origin = ORIGIN_FRAMEWORK;
    if (is_runtime || has_prefix_in_any_case(package, "Microsoft.AspNetCore.App."))
        return;
    found->package = reading_add(
        reading, (struct build_input){.kind = INPUT_PACKAGE, .name = package, .value = version});
    found->origin = found->package == UINT32_MAX ? ORIGIN_UNKNOWN : ORIGIN_PACKAGE;
    /* A path has the package's name in lower case. */
    if (found->origin == ORIGIN_PACKAGE && bytes_is_any_case(package, found->name.at))
        reading.inputs->all.at[found->package].name = found->name;
}
