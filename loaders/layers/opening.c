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
    for (uint32_t i = 0; i < members.count; i++) {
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
    return format || !loader || loader_run(loader, build, place.file, place.entity, error);
}

static void add_compression(struct build *build, entity_id file, int64_t size)
{
    entity_id row = build_group(build, file, role_name(ROLE_COMPRESSION));
    build_add_item(build, row, ROLE_COMPRESSION, size)->flags = ITEM_PART;
    build_describe(
        build, row,
        "The rows beside this have their unpacked sizes, and this takes them back to the file's.");
    build_note(
        build,
        "Inside a compressed file, sizes are unpacked sizes; a negative row has the difference.");
}

/* Adds items that sum to the place's size, or none. */
static bool add_parts(struct build *build, struct place place)
{
    uint32_t first = build->items.count;
    unsigned traits = build->traits;
    struct error problem;
    if (!read_parts(build, place, &problem)) {
        build->items.count = first;
        build->traits = traits | BUILD_PARTLY_READ;
        build_note(build, arena_format(build->arena, "Not opened: %s.", problem.message));
    }
    int64_t rest = place.size;
    for (item_id part = (item_id)first; part < build->items.count; part++)
        rest -= build_item(build, part)->size;
    if (build->items.count > first && rest)
        add_compression(build, place.entity, rest);
    return build->items.count > first;
}

void opening_split(struct build *build, item_id item, const struct file *file)
{
    item_id first = (item_id)build->items.count;
    add_parts(build, (struct place){.file = file,
                                    .entity = build_item(build, item)->entity,
                                    .size = build_item(build, item)->size});
    for (item_id part = first; part < build->items.count; part++)
        build_split_item(build, item, &build->items.at[part]);
}
