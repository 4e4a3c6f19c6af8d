#include "model/compare/package_name.h"

#include "model/build/packages.h"

#include <fnmatch.h>

static const char prefix[] = "package:";

/* As with namespaces, OpenTelemetry.* has OpenTelemetry itself. */
static bool fits(const struct build_input *input, const char *name)
{
    struct bytes pattern = bytes_of(name);
    bytes_strip_prefix(&pattern, prefix);
    return input->kind == INPUT_PACKAGE &&
           (fnmatch(pattern.at, input->name.at, FNM_CASEFOLD) == 0 ||
            (bytes_strip_suffix(&pattern, ".*") && bytes_is_any_case(pattern, input->name.at)));
}

static bool has_package(const struct build *build, const char *name)
{
    const struct inputs *inputs = build ? build->inputs : NULL;
    for (uint32_t i = 0; inputs && i < inputs->all.count; i++)
        if (fits(&inputs->all.at[i], name))
            return true;
    return false;
}

bool package_name_is_meant(const struct build *const builds[SIDES], const char *name)
{
    return bytes_has_prefix(bytes_of(name), prefix) || has_package(builds[BEFORE], name) ||
           has_package(builds[AFTER], name);
}

bool package_name_can_select(const struct build *const builds[SIDES], const char *name,
                             struct error *error)
{
    EACH_SIDE(side)
        if (builds[side] && !inputs_have_packages(builds[side]->inputs))
            return error_set(error,
                             "'%s' names a package, and %s does not list its packages; that takes "
                             "a readable .deps.json, .ilc.rsp or project.assets.json",
                             name, builds[side]->name);
    return true;
}

static void select_side(const struct build *build, struct lookup_domain domain, const char *name,
                        enum side side, struct selection *selection)
{
    const struct inputs *inputs = build->inputs;
    bool *meant = memory_zeroed(inputs->all.count, sizeof *meant);
    for (uint32_t i = 0; i < inputs->all.count; i++)
        meant[i] = fits(&inputs->all.at[i], name);
    packages_add_orphans(inputs, meant);
    bool *used = domain_entities(build, domain, false);
    bool *within = memory_zeroed(build->entities.count, sizeof *within);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        within[id] = entity->parent != NO_ENTITY && within[entity->parent];
        if (within[id] || !used[id] || (entity->kind != KIND_FILE && entity->kind != KIND_ASSEMBLY))
            continue;
        struct provenance provenance = packages_provenance(build, id);
        within[id] = provenance.origin == ORIGIN_PACKAGE && meant[provenance.package];
        if (within[id])
            selection_add_anchor(selection, side, id);
    }
    selection_fill_below_anchors(build, domain.accounting, side, selection);
    free(within);
    free(used);
    free(meant);
}

bool package_name_select(const struct build *const builds[SIDES], struct lookup_domain domain,
                         const char *name, struct selection *selection)
{
    EACH_SIDE(side)
        if (builds[side] && has_package(builds[side], name))
            select_side(builds[side], domain, name, side, selection);
    if (!selection->anchors[BEFORE].count && !selection->anchors[AFTER].count)
        return false;
    selection->kind = KIND_GROUP;
    selection->several = selection->is_pattern = true;
    text_add_string(&selection->name, name);
    return true;
}
