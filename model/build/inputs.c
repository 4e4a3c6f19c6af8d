#include "model/build/inputs.h"

#include "model/base/hash.h"

#include <strings.h>

const struct input_assembly *inputs_assembly(const struct inputs *inputs, struct bytes name)
{
    uint32_t index = inputs ? map_get(&inputs->assembly_index, hash_bytes(name)) : MAP_NONE;
    return index == MAP_NONE ? NULL : &inputs->assemblies.at[index];
}

uint32_t inputs_find(const struct inputs *inputs, enum input_kind kind, struct bytes name)
{
    for (uint32_t i = 0; inputs && i < inputs->all.count; i++)
        if (inputs->all.at[i].kind == kind && inputs->all.at[i].name.size == name.size &&
            strncasecmp(inputs->all.at[i].name.at, name.at, name.size) == 0)
            return i;
    return UINT32_MAX;
}

unsigned inputs_major_version(const struct inputs *inputs)
{
    uint32_t runtime = inputs_find(inputs, INPUT_RUNTIME, BYTES(".NET"));
    uint64_t major = 0;
    if (runtime != UINT32_MAX)
        bytes_to_number(bytes_before(inputs->all.at[runtime].value, '.'), &major);
    return (unsigned)major;
}
