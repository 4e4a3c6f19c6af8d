#include "loaders/layers/opening.h"

#include "loaders/bytes/encoding.h"
#include "loaders/containers/container.h"
#include "loaders/formats/loader.h"
#include "model/base/limits.h"

entity_id opening_add_file(struct build *build, entity_id parent, struct bytes path)
{
    path = encoding_compose(path, build->arena);
    while (bytes_has(path, '/')) {
        struct entity entity = entity_named(parent, KIND_GROUP, bytes_split(&path, '/'));
        entity_identify(&entity, identity_of_file(entity_text(&entity)));
        entity.flags = ENTITY_FOLDER;
        parent = build_intern(build, entity);
    }
    return build_add(build, entity_named(parent, KIND_FILE, path));
}

/* A file, and how it is counted. */
struct place {
    const struct file *file;
    entity_id entity;
    int64_t size;
    unsigned depth; /* of containers */
};

static bool add_parts(struct build *build, struct place place);

static void add_members(struct build *build, struct place place,
                        const struct container_format *format, file_list members)
{
    int64_t rest = place.file->size;
    if (place.entity != NO_ENTITY)
        build->entities.at[place.entity].flags |= ENTITY_CONTAINER;
    for (uint32_t turn = 0; turn < 2 * members.count; turn++) {
        uint32_t i = turn < members.count ? turn : turn - members.count;
        if (opening_goes_last(members.at[i]) != (turn >= members.count))
            continue;
        struct bytes path = bytes_skip(bytes_of(members.at[i]->path), strlen(place.file->path) + 1);
        struct place member = {.file = members.at[i],
                               .entity = opening_add_file(build, place.entity, path),
                               .size = opening_stored_size(members.at[i]),
                               .depth = place.depth + 1};
        if (!add_parts(build, member))
            build_add_item(build, member.entity, ROLE_FILE, member.size);
        rest -= member.size;
    }
    build_add_item(build, build_group(build, place.entity, format->rest), ROLE_UNNAMED, rest);
}

static const struct loader *find_loader(const struct file *file)
{
    struct error ignored;
    const struct loader *loader = loader_find(file, &ignored);
    return loader && loader->in_bundles ? loader : NULL;
}

/* What a loader will want whole is read once, before anything looks into it. */
static bool read_parts(struct build *build, struct place place, struct error *error)
{
    const struct container_format *format = NULL;
    file_list members = {0};
    place.file = container_unpack(place.file, build->arena, error);
    const struct loader *loader = place.file ? find_loader(place.file) : NULL;
    if (loader)
        place.file = container_in_memory(place.file, build->arena, error);
    if (!place.file ||
        (place.depth < LIMIT_ARCHIVE_DEPTH &&
         !container_open_in_bundle(&place.file, build->arena, &format, &members, error)))
        return false;
    if (format)
        add_members(build, place, format, members);
    if (!format && !loader && bytes_has_suffix(container_plain_name(place.file), ".dll"))
        return error_set(error, "%s is not an assembly or a library", place.file->path);
    return format || !loader || loader_run(loader, build, place.file, place.entity, error);
}

/* iOS keeps an image's tables in App.aotdata.arm64, which says nothing of itself. */
static bool add_aot_data(struct build *build, struct place place)
{
    struct bytes name = file_name(place.file);
    size_t end = bytes_find(name, BYTES(".aotdata"));
    if (end == 0 || end == name.size)
        return false;
    entity_id assembly = build_assembly(build, place.entity, bytes_take(name, end), ENTITY_IMPLIED);
    build_add_item(build, build_add(build, entity_named(assembly, KIND_BLOB, BYTES("AOT data"))),
                   ROLE_MANAGED_DATA, place.size);
    return true;
}

static struct item *add_saving(struct build *build, entity_id file, enum role role, int64_t size)
{
    entity_id row = build_group(build, file, role_name(ROLE_COMPRESSION));
    build->entities.at[row].flags |= ENTITY_SAVING;
    if (!build_description(build, row))
        build_describe(build, row,
                       "The rows beside this have their unpacked sizes, and this takes them back "
                       "to the file's.");
    struct item *item = build_add_item(build, row, role, size);
    item->flags = ITEM_PART;
    return item;
}

/* A file with one assembly and no code of anyone else's is all that assembly's. One that has an
 * assembly and more is marked as mixed. */
static void note_sole_assembly(struct build *build, entity_id file, item_id first)
{
    entity_id sole = NO_ENTITY;
    bool has_others = false;
    for (item_id id = first; id < build->items.count && !(has_others && sole != NO_ENTITY); id++) {
        const struct item *item = build_item(build, id);
        entity_id assembly = build_ancestor(build, item->entity, KIND_ASSEMBLY);
        has_others |= assembly == NO_ENTITY ? item->role == ROLE_NATIVE && item->area == AREA_CODE
                                            : sole != NO_ENTITY && sole != assembly;
        sole = assembly == NO_ENTITY ? sole : assembly;
    }
    if (sole != NO_ENTITY && has_others)
        build->entities.at[file].flags |= ENTITY_MIXED;
    else if (sole != NO_ENTITY)
        map_add(&build->sole_assemblies, hash_join(0, file), sole);
}

/* A store's manifest names its members, and may be missing or from another build. */
static void check_name(struct build *build, struct place place)
{
    uint32_t assembly = map_get(&build->sole_assemblies, hash_join(0, place.entity));
    struct bytes stem = file_name(place.file);
    const struct file *store = place.file->container;
    if (assembly == MAP_NONE || !store || !bytes_has_suffix(file_name(store), ".blob") ||
        !bytes_strip_suffix(&stem, ".dll"))
        return;
    if (!bytes_equal(build_assembly_name(build, stem),
                     entity_text(build_entity(build, (entity_id)assembly))))
        build->traits |= BUILD_MISNAMED;
}

/* Adds items that sum to the place's size, or none. */
static bool add_parts(struct build *build, struct place place)
{
    item_id first = (item_id)build->items.count;
    unsigned traits = build->traits;
    struct origin before = *build->origin;
    struct error problem;
    if (!add_aot_data(build, place) && !read_parts(build, place, &problem)) {
        build->items.count = first;
        build->parts.count = build->parts.count < first ? build->parts.count : first;
        build->origin->images = before.images;
        build->origin->modules = before.modules;
        build->traits = traits | BUILD_PARTLY_READ;
        build_note_loss(build, "Not opened: %s.", problem.message);
    }
    if (build->items.count == first)
        return false;
    note_sole_assembly(build, place.entity, first);
    check_name(build, place);
    int64_t rest = place.size;
    for (item_id part = first; part < build->items.count; part++)
        rest -= build_item(build, part)->size;
    if (rest) {
        add_saving(build, place.entity, ROLE_COMPRESSION, rest);
        build_note(build,
                   "In compressed files, sizes are unpacked sizes; a negative row evens them out.");
    }
    return true;
}

void opening_split(struct build *build, item_id item, const struct file *file)
{
    item_id first = (item_id)build->items.count;
    add_parts(build, (struct place){.file = file,
                                    .entity = build_item(build, item)->entity,
                                    .size = build_item(build, item)->size});
    if (build->items.count > first && item < build->file_count &&
        build->files[item].download != build->files[item].size)
        add_saving(build, build_item(build, item)->entity, ROLE_PACKING, 0);
    for (item_id part = first; part < build->items.count; part++)
        build_split_item(build, item, &build->items.at[part]);
}
