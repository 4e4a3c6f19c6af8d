#include "model/build/packages.h"

#include "model/base/hash.h"

uint64_t packages_file_key(struct bytes path)
{
    uint64_t key = 0;
    while (path.size)
        key = hash_join(key, hash_bytes(bytes_take_last_part(&path)));
    return key;
}

/* A file is looked up from the end of its path, a folder at a time, and the longest match counts.
 */
struct provenance packages_provenance(const struct build *build, entity_id entity)
{
    const struct inputs *inputs = build->inputs;
    struct provenance longest = {0};
    uint64_t key = 0;
    for (entity_id part = inputs && inputs->files.count ? build_ancestor(build, entity, KIND_FILE)
                                                        : NO_ENTITY;
         part != NO_ENTITY; part = build_entity(build, part)->parent) {
        key = hash_join(key, hash_bytes(entity_text(build_entity(build, part))));
        uint32_t index = map_get(&inputs->file_index, key);
        longest = index == MAP_NONE ? longest : inputs->files.at[index];
    }
    entity_id assembly =
        longest.origin == ORIGIN_UNKNOWN ? build_ancestor(build, entity, KIND_ASSEMBLY) : NO_ENTITY;
    const struct input_assembly *listed =
        assembly == NO_ENTITY ? NULL
                              : inputs_assembly(inputs, entity_text(build_entity(build, assembly)));
    return listed ? (struct provenance){listed->origin, listed->package} : longest;
}

/* Passes a package's bringer on to one that it needs. Returns whether that changed anything. */
static bool pass_on(struct inputs *inputs, struct package_need need, uint32_t *distances)
{
    const struct build_input *package = &inputs->all.at[need.package];
    struct build_input *needed = &inputs->all.at[need.needed];
    if (needed->is_direct || distances[need.package] == UINT32_MAX)
        return false;
    bool is_first = distances[need.needed] == UINT32_MAX;
    uint32_t bringer =
        is_first || needed->bringer == package->bringer ? package->bringer : NO_INPUT;
    bool is_nearer = distances[need.package] + 1 < distances[need.needed];
    if (is_nearer) {
        distances[need.needed] = distances[need.package] + 1;
        needed->needer = need.package;
    }
    bool has_changed = is_nearer || bringer != needed->bringer;
    needed->bringer = bringer;
    return has_changed;
}

void packages_find_bringers(struct inputs *inputs)
{
    uint32_t *distances = memory_zeroed(inputs->all.count, sizeof *distances);
    for (uint32_t i = 0; i < inputs->needs.count; i++)
        if (!inputs->all.at[inputs->needs.at[i].needed].is_direct)
            distances[inputs->needs.at[i].needed] = UINT32_MAX;
    for (uint32_t i = 0; i < inputs->all.count; i++) {
        struct build_input *input = &inputs->all.at[i];
        input->is_direct = input->kind == INPUT_PACKAGE && distances[i] == 0;
        input->bringer = input->is_direct ? i : NO_INPUT;
        input->needer = NO_INPUT;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < inputs->needs.count; i++)
            has_changed |= pass_on(inputs, inputs->needs.at[i], distances);
    }
    free(distances);
}

void packages_add_orphans(const struct inputs *inputs, bool *gone)
{
    bool *stays = memory_zeroed(inputs->all.count, sizeof *stays);
    /* What the project has no way to, even now, does not go with anything. */
    for (uint32_t i = 0; i < inputs->all.count; i++)
        stays[i] = !gone[i] && inputs->all.at[i].needer == NO_INPUT;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < inputs->needs.count; i++) {
            struct package_need need = inputs->needs.at[i];
            if (stays[need.package] && !stays[need.needed] && !gone[need.needed])
                has_changed = stays[need.needed] = true;
        }
    }
    for (uint32_t i = 0; i < inputs->all.count; i++)
        gone[i] = !stays[i];
    free(stays);
}
