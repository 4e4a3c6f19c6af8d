/* How two builds' inputs differ, by the names that people write in a project file. */
#ifndef MODEL_COMPARE_INPUT_CHANGES_H
#define MODEL_COMPARE_INPUT_CHANGES_H

#include "model/build/inputs.h"
#include "model/compare/comparison.h"

/* Names are the same in every output, so this is not one of a display's glyphs. */
#define INPUT_ARROW "\xe2\x86\x92"

#define NO_CHANGE UINT32_MAX

struct input_change {
    struct build_input input; /* the newer build's, if it has it */
    const char *text;         /* Markdig 0.31.0 → 1.6.0 */
    enum change change;
    uint32_t leader; /* the changed package that needs this one, or else itself */
};

struct input_changes {
    VECTOR(struct input_change) all; /* the runtime first, if it has changed */
    struct map packages; /* from an assembly's name to its package, if that has a new version */
    bool knows_packages; /* both builds list theirs */
    struct arena arena;
};

/* Empty unless both builds have their inputs. */
struct input_changes input_changes_find(const struct comparison *comparison);
void input_changes_free(struct input_changes *changes);

/* Whether the runtime or a setting is among them: those can change any assembly's code. */
bool input_changes_are_general(const struct input_changes *changes);

/* Whether the runtime or a package has another version. */
bool input_changes_have_upgrade(const struct input_changes *changes);

/* The upgrade or downgrade that an assembly is part of, or NO_CHANGE. */
static inline uint32_t input_changes_package(const struct input_changes *changes,
                                             struct bytes assembly)
{
    uint32_t index = map_get(&changes->packages, hash_bytes(assembly));
    return index == MAP_NONE ? NO_CHANGE : changes->all.at[index].leader;
}

/* The upgraded, new or removed package that brought the file, or else the assembly, that an entity
 * of either build is in; or NO_CHANGE. For a package that changed with another, it is that other.
 */
uint32_t input_changes_entity(const struct input_changes *changes, const struct build *build,
                              entity_id entity);

#endif
