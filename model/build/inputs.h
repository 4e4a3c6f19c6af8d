/* What a Native AOT build or a bundle was made from: its runtime, packages, projects, settings and
 * roots. */
#ifndef MODEL_BUILD_INPUTS_H
#define MODEL_BUILD_INPUTS_H

#include "model/base/bytes.h"
#include "model/base/map.h"
#include "model/base/memory.h"
#include "model/build/settings.h"

#define NO_INPUT UINT32_MAX

enum input_kind {
    INPUT_RUNTIME,
    INPUT_PACKAGE,
    INPUT_SETTING,
    INPUT_ROOT_ASSEMBLY,
    INPUT_ROOT_FILE
};

struct build_input {
    enum input_kind kind;
    struct bytes name, value;          /* a root has no value */
    const struct known_setting *known; /* optional */
    const char *property;              /* that a root is given by */
    bool is_from_sdk; /* a root that the SDK adds, so the project cannot remove it */

    /* Of a package: */
    struct bytes project; /* the first that asks for it, if a deps.json says */
    bool is_direct;       /* one of the program's projects asks for it */
    bool is_empty;        /* it gave the compiler nothing, so only NuGet's assets know of it */
    uint32_t
        bringer;     /* the direct package that alone brings it, which may be itself, or NO_INPUT */
    uint32_t needer; /* the package before it on a shortest way from a project, or NO_INPUT */
};

enum assembly_origin { ORIGIN_UNKNOWN, ORIGIN_FRAMEWORK, ORIGIN_PACKAGE, ORIGIN_PROJECT };

/* Where a file or an assembly came from. A zeroed one is unknown. */
struct provenance {
    enum assembly_origin origin;
    uint32_t package; /* among the inputs, if that is its origin */
};

struct input_assembly {
    struct bytes name;
    struct bytes version; /* empty unless the mstat has it */
    struct bytes path;    /* of a project's or a trimmed copy, as the compiler was given it */
    bool is_trimmed_copy; /* so its path does not say where it came from */
    enum assembly_origin origin;
    uint32_t package; /* among the inputs, if that is its origin */
};

/* One package needs another. Both are indices of inputs. */
struct package_need {
    uint32_t package, needed;
};

struct inputs {
    VECTOR(struct build_input) all;
    VECTOR(struct input_assembly) assemblies;
    VECTOR(struct package_need) needs;
    VECTOR(struct provenance) files; /* of a bundle */
    struct map file_index;           /* by packages_file_key */
    struct map assembly_index;       /* by name */
    struct bytes platform;           /* a bundle's RuntimeIdentifier; empty if it is portable */
    bool has_packages;               /* if not, only assemblies have versions */
    bool has_settings;

    /* The Apple and Android SDKs run the trimmer first, and compile its copy of every assembly. */
    struct bytes trimmed_for; /* the folder that has their linked/, such as ios-arm64; or empty */
    bool is_all_rooted;       /* the SDK roots every one of those copies */
    bool is_apple_sdk;
};

/* NULL if there is none. `inputs` may be NULL too. */
const struct input_assembly *inputs_assembly(const struct inputs *inputs, struct bytes name);

/* Whether it knows the build's packages. `inputs` may be NULL. */
static inline bool inputs_have_packages(const struct inputs *inputs)
{
    return inputs && inputs->has_packages;
}

/* Of .NET; 0 if it is not known. */
unsigned inputs_major_version(const struct inputs *inputs);

/* The index of an input, or NO_INPUT. Case does not matter, as it does not to MSBuild or NuGet.
 */
uint32_t inputs_find(const struct inputs *inputs, enum input_kind kind, struct bytes name);

#endif
