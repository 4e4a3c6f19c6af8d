#include "model/tree/grouping.h"

#include "model/build/measure.h"
#include "model/build/packages.h"

static struct step *add_entity(struct path *path, enum step_style style, entity_id entity)
{
    path->steps[path->count] = (struct step){.style = style, .entity = entity};
    return &path->steps[path->count++];
}

/* Adds the entities from below `above` down to `entity`. */
static void add_chain(const struct build *build, entity_id above, entity_id entity,
                      struct path *path)
{
    entity_id chain[LIMIT_OWNER_DEPTH];
    uint32_t count = 0;
    for (; entity != above && entity != NO_ENTITY; entity = build_entity(build, entity)->parent)
        if (!(build_entity(build, entity)->flags & ENTITY_IMPLIED))
            chain[count++] = entity;
    struct step *step = &path->steps[path->count];
    path->count += count;
    while (count)
        *step++ = (struct step){.style = STEP_CHILD, .entity = chain[--count]};
}

/* Keeps apart the like-named types of two assemblies, but not the copies in two images. */
static uint64_t assembly_salt(const struct build *build, entity_id assembly)
{
    if (assembly == NO_ENTITY || build_entity(build, assembly)->flags & ENTITY_IMAGE)
        return 0;
    return build_entity(build, assembly)->key;
}

/* The file that an item is the saving of, as by compression; otherwise NO_ENTITY. */
static entity_id saved_file(const struct build *build, const struct item *item)
{
    const struct entity *row = build_entity(build, item->entity);
    return row->flags & ENTITY_SAVING ? row->parent : NO_ENTITY;
}

/* A file whose parts go to many rows leaves its saving with nothing to cancel. All such savings
 * share a row that stays out of the ranking. */
static void add_savings_row(struct path *path)
{
    path_add_heading(path, STEP_REST, bytes_of(role_name(ROLE_COMPRESSION)));
}

static bool is_saving_of_mixed_file(const struct build *build, const struct item *item)
{
    entity_id file = saved_file(build, item);
    return file != NO_ENTITY &&
           build_entity(build, file)->flags & (ENTITY_MIXED | ENTITY_CONTAINER);
}

static void by_owner(const struct build *build, const struct item *item, struct path *path)
{
    add_chain(build, NO_ENTITY, item->entity, path);
}

static void by_namespace(const struct build *build, const struct item *item, struct path *path)
{
    entity_id assembly = build_ancestor(build, item->entity, KIND_ASSEMBLY);
    if (saved_file(build, item) != NO_ENTITY) {
        add_savings_row(path);
        return;
    }
    if (assembly == NO_ENTITY || assembly == item->entity) {
        by_owner(build, item, path);
        return;
    }
    uint32_t first = path->count;
    add_chain(build, assembly, item->entity, path);
    if (build_entity(build, path->steps[first].entity)->kind == KIND_TYPE) {
        path->count = first;
        path_add_heading(path, STEP_TEXT, BYTES("(global namespace)"));
        add_chain(build, assembly, item->entity, path);
    }
    if (path->count > first + 1)
        path->steps[first + 1].salt = assembly_salt(build, assembly);
}

static void by_kind(const struct build *build, const struct item *item, struct path *path)
{
    struct bytes role = bytes_of(role_name(item->role));
    path_add_heading(
        path, build_entity(build, item->entity)->flags & ENTITY_SAVING ? STEP_REST : STEP_TEXT,
        role);
    entity_id top = item->entity;
    while (build_entity(build, top)->parent != NO_ENTITY)
        top = build_entity(build, top)->parent;
    bool repeats_heading = bytes_equal(entity_text(build_entity(build, top)), role);
    add_chain(build, repeats_heading ? top : NO_ENTITY, item->entity, path);
}

static void by_generic(const struct build *build, const struct item *item, struct path *path)
{
    const struct entity *instance = build_entity(build, item->entity);
    if (!(instance->flags & ENTITY_INSTANCE)) {
        path_add_heading(path, STEP_REST,
                         item_is_from_tables(build, (item_id)(item - build->items.at))
                             ? BYTES("(instantiations have no names without symbols)")
                             : BYTES("(not generic)"));
        return;
    }
    entity_id definition = instance->parent;
    const struct entity *member = build_entity(build, definition);
    bool of_type = member->kind == KIND_TYPE || !(member->flags & ENTITY_GENERIC);
    if (member->kind != KIND_TYPE && of_type && member->parent != NO_ENTITY)
        definition = member->parent;
    entity_id assembly = build_ancestor(build, definition, KIND_ASSEMBLY);
    add_entity(path, STEP_ALONE, definition)->salt =
        hash_join(assembly_salt(build, assembly),
                  build_path_below(build, assembly, build_entity(build, definition)->parent));
    add_entity(path, of_type ? STEP_INSTANCE_TYPE : STEP_CHILD, item->entity)->salt =
        assembly == NO_ENTITY ? 0 : build_entity(build, assembly)->key;
    if (of_type && instance->kind != KIND_TYPE)
        add_entity(path, STEP_CHILD, item->entity)->salt = identity_exact(entity_identity(member));
}

static void add_alone(const struct build *build, entity_id entity, struct path *path)
{
    add_entity(path, STEP_ALONE, entity)->salt =
        build_path_below(build, NO_ENTITY, build_entity(build, entity)->parent);
}

/* An assembly's items are the same in a store or a single-file app as beside it, so the names of
 * such containers do not tell rows apart. */
static void flat(const struct build *build, const struct item *item, struct path *path)
{
    if (saved_file(build, item) != NO_ENTITY) {
        add_savings_row(path);
        return;
    }
    uint64_t salt = 0;
    bool is_in_file = false;
    for (entity_id id = build_entity(build, item->entity)->parent; id != NO_ENTITY;
         id = build_entity(build, id)->parent) {
        const struct entity *above = build_entity(build, id);
        if (!is_in_file || !(above->flags & ENTITY_CONTAINER))
            salt = hash_join(salt, identity_exact(entity_identity(above)));
        is_in_file |= above->kind == KIND_FILE;
    }
    add_entity(path, STEP_ALONE, item->entity)->salt = salt;
}

static void by_source(const struct build *build, const struct item *item, struct path *path)
{
    add_chain(build, NO_ENTITY, item->raw != NO_ENTITY ? item->raw : item->entity, path);
}

static void by_file(const struct build *build, const struct item *item, struct path *path)
{
    const char *slice = item_slice_name(build, (item_id)(item - build->items.at));
    if (slice)
        path_add_heading(path, STEP_TEXT, bytes_of(slice));
    if (!(build->traits & BUILD_BUNDLE))
        path_add_heading(path, STEP_TEXT, bytes_of(area_name(item->area)));
    bool is_section =
        item->layer == LAYER_EXECUTABLE && build_entity(build, item->entity)->kind == KIND_SECTION;
    if (is_section || (item->role == ROLE_SYMBOL_TABLE && !(build->traits & BUILD_BUNDLE)))
        add_entity(path, STEP_CHILD, item->entity);
    else
        by_owner(build, item, path);
}

static void by_extension(const struct build *build, const struct item *item, struct path *path)
{
    entity_id file = build_ancestor(
        build, item->whole == NO_ITEM ? item->entity : build_item(build, item->whole)->entity,
        KIND_FILE);
    if (file == NO_ENTITY) {
        by_owner(build, item, path);
        return;
    }
    struct bytes name = entity_text(build_entity(build, file));
    struct bytes extension = bytes_skip(name, bytes_last_index(name, '.'));
    path_add_heading(path, STEP_TEXT, extension.size ? extension : BYTES("(no extension)"));
    add_alone(build, file, path);
    add_chain(build, file, item->entity, path);
}

static const char *form_of(const struct item *item)
{
    if (item->role == ROLE_MANAGED_DATA)
        return "AOT data";
    return item->role == ROLE_PRECOMPILED || item->area != AREA_NONE ? "Native code"
                                                                     : "IL and metadata";
}

static void by_assembly(const struct build *build, const struct item *item, struct path *path)
{
    if (is_saving_of_mixed_file(build, item)) {
        add_savings_row(path);
        return;
    }
    entity_id assembly = build_ancestor(build, item->entity, KIND_ASSEMBLY);
    entity_id above =
        assembly != NO_ENTITY ? assembly : build_ancestor(build, item->entity, KIND_FILE);
    if (assembly == NO_ENTITY)
        assembly = (entity_id)map_get(&build->sole_assemblies, hash_join(0, above));
    if (assembly != NO_ENTITY)
        add_entity(path, STEP_CHILD, assembly);
    else if (above != NO_ENTITY)
        add_alone(build, above, path);
    if (assembly != NO_ENTITY && saved_file(build, item) == NO_ENTITY && item->entity != above)
        path_add_heading(path, STEP_TEXT, bytes_of(form_of(item)));
    add_chain(build, above, item->entity, path);
}

/* A package stands where the newest build has it, so that its gains and losses are in one row. */
static void add_package(const struct build *build, uint32_t index, struct path *path)
{
    const struct inputs *inputs = build->inputs;
    const struct inputs *newest = path->newest->inputs;
    uint32_t newer = newest && newest != inputs
                         ? inputs_find(newest, INPUT_PACKAGE, inputs->all.at[index].name)
                         : NO_INPUT;
    if (newer != NO_INPUT) {
        inputs = newest;
        index = newer;
    }
    const struct build_input *package = &inputs->all.at[index];
    if (package->bringer == NO_INPUT)
        path_add_heading(path, STEP_REST, BYTES("(shared by packages)"));
    else if (!package->is_direct)
        path_add_heading(path, STEP_TEXT, inputs->all.at[package->bringer].name);
    path_add_heading(path, STEP_TEXT, package->name);
}

static void by_package(const struct build *build, const struct item *item, struct path *path)
{
    static const char *const headings[] = {[ORIGIN_UNKNOWN] = "(other)",
                                           [ORIGIN_FRAMEWORK] = "(framework)",
                                           [ORIGIN_PROJECT] = "(own code)"};
    if (is_saving_of_mixed_file(build, item)) {
        add_savings_row(path);
        return;
    }
    struct provenance provenance = packages_provenance(build, item->entity);
    if (provenance.origin == ORIGIN_PACKAGE)
        add_package(build, provenance.package, path);
    else
        path_add_heading(path, STEP_REST, bytes_of(headings[provenance.origin]));
    (build->traits & BUILD_BUNDLE ? by_assembly : by_owner)(build, item, path);
}

const struct grouping groupings[] = {
    {.name = "owner", .summary = "assembly, namespace, type, member", .add_steps = by_owner},
    {.name = "namespace",
     .summary = "namespaces, across assemblies",
     .add_steps = by_namespace,
     .has_headings = true,
     .reads_contents = true},
    {.name = "kind",
     .summary = "methods, types, strings, blobs and so on",
     .add_steps = by_kind,
     .has_headings = true,
     .reads_contents = true},
    {.name = "generic",
     .summary = "generic definitions, by all their copies",
     .add_steps = by_generic,
     .has_headings = true,
     .counts_copies = true,
     .reads_contents = true},
    {.name = "flat",
     .summary = "every item in one list",
     .add_steps = flat,
     .reads_contents = true},
    {.name = "source",
     .summary = "a report's own columns, or sections",
     .add_steps = by_source,
     .shows_raw_rows = true,
     .reads_contents = true,
     .needs = BUILD_RAW_ROWS | BUILD_BUNDLE,
     .needs_text = "a bloaty report or a binary"},
    {.name = "file",
     .summary = "every byte of the binary",
     .add_steps = by_file,
     .has_headings = true,
     .needs = BUILD_SECTIONS | BUILD_BUNDLE,
     .needs_text = "the executable, beside the mstat or given with --binary, or a report with a "
                   "sections column",
     .whole_file = true},
    {.name = "extension",
     .summary = "a bundle's files, by type",
     .add_steps = by_extension,
     .has_headings = true,
     .needs = BUILD_BUNDLE,
     .needs_text = "a folder or archive of files"},
    {.name = "assembly",
     .summary = "a bundle's assemblies, across its files",
     .add_steps = by_assembly,
     .reads_contents = true,
     .needs = BUILD_BUNDLE,
     .needs_text = "a folder or archive of files"},
    {.name = "package",
     .summary = "packages, with what only each brings",
     .add_steps = by_package,
     .has_headings = true,
     .reads_contents = true,
     .needs_packages = true,
     .needs = BUILD_MSTAT | BUILD_BUNDLE,
     .needs_text =
         "an mstat with its .ilc.rsp or project.assets.json, or a bundle with its .deps.json"},
    {0},
};

const struct grouping *grouping_find(const char *name)
{
    for (const struct grouping *grouping = groupings; grouping->name; grouping++)
        if (strcmp(grouping->name, name) == 0)
            return grouping;
    return NULL;
}
