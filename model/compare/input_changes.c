#include "model/compare/input_changes.h"

#include "model/build/packages.h"

struct input_comparison {
    const struct inputs *inputs[SIDES];
    struct input_changes changes;
    bool is_other_release; /* whose defaults differ */
};

static void add_change(struct input_comparison *compared, struct build_input input,
                       enum change change, struct bytes old_value)
{
    struct input_changes *changes = &compared->changes;
    const char *text = NULL;
    if (change == CHANGE_RESIZED)
        text =
            arena_format(&changes->arena, "%.*s %.*s " INPUT_ARROW " %.*s", BYTES_PRINT(input.name),
                         BYTES_PRINT(old_value), BYTES_PRINT(input.value));
    else
        text = arena_format(&changes->arena, "%.*s %.*s %s",
                            BYTES_PRINT(input.property ? bytes_of(input.property) : input.name),
                            BYTES_PRINT(input.property ? input.name : input.value),
                            change == CHANGE_ADDED ? "added" : "removed");
    struct input_change added = {
        .input = input, .text = text, .change = change, .leader = changes->all.count};
    VECTOR_PUSH(changes->all, added);
}

/* One with no name if there is none. A package that gave the compiler nothing is none: a later
 * restore may have changed its version. */
static struct build_input input_like(const struct inputs *inputs, enum input_kind kind,
                                     struct bytes name)
{
    uint32_t index = inputs_find(inputs, kind, name);
    return index == NO_INPUT || inputs->all.at[index].is_empty ? (struct build_input){0}
                                                               : inputs->all.at[index];
}

/* 10.0.x is all that an mstat says of 10.0.12. */
static void compare_runtimes(struct input_comparison *compared)
{
    struct build_input old = input_like(compared->inputs[BEFORE], INPUT_RUNTIME, BYTES(".NET"));
    struct build_input new = input_like(compared->inputs[AFTER], INPUT_RUNTIME, BYTES(".NET"));
    if (!old.name.size || !new.name.size)
        return;
    compared->is_other_release =
        !bytes_equal(bytes_before(old.value, '.'), bytes_before(new.value, '.'));
    bool is_rough = bytes_has_suffix(old.value, "x") || bytes_has_suffix(new.value, "x");
    if (compared->is_other_release || (!is_rough && !bytes_equal(old.value, new.value)))
        add_change(compared, new, CHANGE_RESIZED, old.value);
}

/* A setting that only one build names has its default in the other. If that is not known and the
 * releases differ, it is the release's doing. */
static void compare_lone_setting(struct input_comparison *compared, enum side side,
                                 struct build_input input)
{
    const char *unset = input.known ? input.known->unset : NULL;
    if (!unset && compared->is_other_release)
        return;
    struct bytes values[SIDES];
    values[side] = input.value;
    values[other_side(side)] = bytes_of(unset ? unset : "(unset)");
    input.value = values[AFTER];
    if (!bytes_equal(values[BEFORE], values[AFTER]))
        add_change(compared, input, CHANGE_RESIZED, values[BEFORE]);
}

static void compare_kind(struct input_comparison *compared, enum input_kind kind)
{
    EACH_SIDE(earlier) {
        enum side side = other_side(earlier);
        for (uint32_t i = 0; i < compared->inputs[side]->all.count; i++) {
            struct build_input input = compared->inputs[side]->all.at[i];
            if (input.kind != kind || input.is_empty || input.is_from_sdk)
                continue;
            struct build_input other =
                input_like(compared->inputs[other_side(side)], kind, input.name);
            if (!other.name.size && kind == INPUT_SETTING)
                compare_lone_setting(compared, side, input);
            else if (!other.name.size)
                add_change(compared, input, side == AFTER ? CHANGE_ADDED : CHANGE_REMOVED,
                           BYTES(""));
            else if (side == AFTER && !bytes_equal(input.value, other.value))
                add_change(compared, input, CHANGE_RESIZED, other.value);
        }
    }
}

static uint32_t find_change(const struct input_changes *changes, enum input_kind kind,
                            struct bytes name)
{
    for (uint32_t i = 0; i < changes->all.count; i++)
        if (changes->all.at[i].input.kind == kind &&
            bytes_is_any_case(name, changes->all.at[i].input.name.at))
            return i;
    return NO_CHANGE;
}

/* A package that came or changed with another's upgrade is part of that. */
static void find_leaders(struct input_comparison *compared)
{
    enum { DEEPEST = 16 };
    struct input_changes *changes = &compared->changes;
    EACH_SIDE(side) {
        const struct inputs *inputs = compared->inputs[side];
        for (uint32_t i = 0; changes->all.at && i < inputs->needs.count; i++) {
            uint32_t package = find_change(changes, INPUT_PACKAGE,
                                           inputs->all.at[inputs->needs.at[i].package].name);
            uint32_t needed = find_change(changes, INPUT_PACKAGE,
                                          inputs->all.at[inputs->needs.at[i].needed].name);
            if (package != NO_CHANGE && needed != NO_CHANGE &&
                changes->all.at[needed].leader == needed)
                changes->all.at[needed].leader = package;
        }
    }
    for (int depth = 0; depth < DEEPEST; depth++)
        for (uint32_t i = 0; i < changes->all.count; i++)
            changes->all.at[i].leader = changes->all.at[changes->all.at[i].leader].leader;
}

static void compare_packages(struct input_comparison *compared)
{
    struct input_changes *changes = &compared->changes;
    changes->knows_packages = true;
    compare_kind(compared, INPUT_PACKAGE);
    find_leaders(compared);
    EACH_SIDE(side) {
        const struct inputs *inputs = compared->inputs[side];
        for (uint32_t i = 0; i < inputs->assemblies.count; i++) {
            const struct input_assembly *assembly = &inputs->assemblies.at[i];
            uint32_t index =
                assembly->origin == ORIGIN_PACKAGE
                    ? find_change(changes, INPUT_PACKAGE, inputs->all.at[assembly->package].name)
                    : NO_CHANGE;
            if (index != NO_CHANGE &&
                changes->all.at[changes->all.at[index].leader].change == CHANGE_RESIZED)
                map_add(&changes->packages, hash_bytes(assembly->name), index);
        }
    }
}

static bool may_be_package(const struct input_assembly *assembly)
{
    return assembly && assembly->version.size && assembly->origin != ORIGIN_FRAMEWORK &&
           assembly->origin != ORIGIN_PROJECT;
}

/* Where packages are not known, an assembly stands for its own. */
static void compare_assemblies(struct input_comparison *compared)
{
    for (uint32_t i = 0; i < compared->inputs[AFTER]->assemblies.count; i++) {
        const struct input_assembly *new = &compared->inputs[AFTER]->assemblies.at[i];
        const struct input_assembly *old = inputs_assembly(compared->inputs[BEFORE], new->name);
        if (!old || !old->version.size || !new->version.size ||
            bytes_equal(old->version, new->version) ||
            (!may_be_package(old) && !may_be_package(new)) || old->origin == ORIGIN_PROJECT ||
            new->origin == ORIGIN_PROJECT)
            continue;
        map_add(&compared->changes.packages, hash_bytes(new->name), compared->changes.all.count);
        add_change(
            compared,
            (struct build_input){.kind = INPUT_PACKAGE, .name = new->name, .value = new->version},
            CHANGE_RESIZED, old->version);
    }
}

/* Settings come last, so no leader's index changes. */
static void compare_settings(struct input_comparison *compared)
{
    struct input_changes *changes = &compared->changes;
    uint32_t kept = changes->all.count;
    compare_kind(compared, INPUT_SETTING);
    for (uint32_t i = kept; i < changes->all.count; i++) {
        const struct known_setting *known = changes->all.at[i].input.known;
        if (known && known->follows &&
            find_change(changes, INPUT_SETTING, bytes_of(known->follows)) != NO_CHANGE)
            changes->all.at[i].text = NULL;
    }
    for (uint32_t i = kept; i < changes->all.count; i++) {
        changes->all.at[i].leader = kept;
        if (changes->all.at[i].text)
            changes->all.at[kept++] = changes->all.at[i];
    }
    changes->all.count = kept;
}

struct input_changes input_changes_find(const struct comparison *comparison)
{
    struct input_comparison compared = {0};
    EACH_SIDE(side)
        if (!comparison->builds[side] ||
            !(compared.inputs[side] = comparison->builds[side]->inputs))
            return compared.changes;
    compare_runtimes(&compared);
    if (compared.inputs[BEFORE]->has_packages && compared.inputs[AFTER]->has_packages)
        compare_packages(&compared);
    else
        compare_assemblies(&compared);
    if (compared.inputs[BEFORE]->has_settings && compared.inputs[AFTER]->has_settings) {
        compare_kind(&compared, INPUT_ROOT_ASSEMBLY);
        compare_kind(&compared, INPUT_ROOT_FILE);
        compare_settings(&compared);
    }
    return compared.changes;
}

void input_changes_free(struct input_changes *changes)
{
    free(changes->all.at);
    map_free(&changes->packages);
    arena_free(&changes->arena);
}

bool input_changes_are_general(const struct input_changes *changes)
{
    return changes->all.count && (changes->all.at[0].input.kind == INPUT_RUNTIME ||
                                  VECTOR_LAST(changes->all).input.kind == INPUT_SETTING);
}

bool input_changes_have_upgrade(const struct input_changes *changes)
{
    return changes->packages.count ||
           (changes->all.count && changes->all.at[0].input.kind == INPUT_RUNTIME);
}

uint32_t input_changes_entity(const struct input_changes *changes, const struct build *build,
                              entity_id entity)
{
    if (!changes->knows_packages)
        return NO_CHANGE;
    struct provenance provenance = packages_provenance(build, entity);
    uint32_t index =
        provenance.origin == ORIGIN_PACKAGE
            ? find_change(changes, INPUT_PACKAGE, build->inputs->all.at[provenance.package].name)
            : NO_CHANGE;
    return index == NO_CHANGE ? NO_CHANGE : changes->all.at[index].leader;
}
