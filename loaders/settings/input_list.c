#include "loaders/settings/input_list.h"

#include "model/base/limits.h"

uint32_t input_list_add(struct input_list list, struct build_input input)
{
    uint32_t index = inputs_find(list.inputs, input.kind, input.name);
    if (index != UINT32_MAX || list.inputs->all.count == LIMIT_INPUTS)
        return index;
    input.name = arena_copy(list.build->arena, input.name);
    input.value = arena_copy(list.build->arena, input.value);
    VECTOR_PUSH(list.inputs->all, input);
    return list.inputs->all.count - 1;
}

struct input_assembly *input_list_assembly(struct input_list list, struct bytes name)
{
    struct inputs *inputs = list.inputs;
    name = build_assembly_name(list.build, name);
    uint32_t index = map_add(&inputs->assembly_index, hash_bytes(name), inputs->assemblies.count);
    if (index == inputs->assemblies.count)
        VECTOR_PUSH(inputs->assemblies,
                    (struct input_assembly){.name = arena_copy(list.build->arena, name)});
    return &inputs->assemblies.at[index];
}

static bool has_prefix_in_any_case(struct bytes text, const char *prefix)
{
    return bytes_is_any_case(bytes_take(text, strlen(prefix)), prefix);
}

void input_list_add_packaged(struct input_list list, struct bytes assembly, struct bytes package,
                             struct bytes version)
{
    bool is_runtime = has_prefix_in_any_case(package, "Microsoft.NETCore.App.") ||
                      bytes_is_any_case(bytes_after_last(package, '.'), "ILCompiler");
    struct input_assembly *found = input_list_assembly(list, assembly);
    if (found->origin != ORIGIN_UNKNOWN)
        return;
    if (is_runtime)
        input_list_add(list, (struct build_input){
                                 .kind = INPUT_RUNTIME, .name = BYTES(".NET"), .value = version});
    found->origin = ORIGIN_FRAMEWORK;
    if (is_runtime || has_prefix_in_any_case(package, "Microsoft.AspNetCore.App."))
        return;
    found->package = input_list_add(
        list, (struct build_input){.kind = INPUT_PACKAGE, .name = package, .value = version});
    found->origin = found->package == UINT32_MAX ? ORIGIN_UNKNOWN : ORIGIN_PACKAGE;
    /* A path has the package's name in lower case. */
    if (found->origin == ORIGIN_PACKAGE && bytes_is_any_case(package, found->name.at))
        list.inputs->all.at[found->package].name = found->name;
}
