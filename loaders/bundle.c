#include "loaders/bundle.h"

#include "loaders/companions.h"
#include "loaders/loader.h"
#include "loaders/symbols/reference.h"
#include "model/base/limits.h"

/* Content decides in the end. This only says which rows to offer as ones that open. */
static bool may_open(const struct file *file)
{
    static const char *const plain[] = {"*.png",  "*.jpg", "*.json", "*.xml", "*.plist", "*.txt",
                                        "*.js",   "*.css", "*.html", "*.tsv", "*.csv",   "*.pdb",
                                        "*.br",   "*.gz",  "*.dat",  "*.car", "*.ttf",   "*.dex",
                                        "*.blob", "*.md",  NULL};
    return !file->link && file->size > 0 && !bytes_fit(file_name(file), plain);
}

static void add_file(struct build *build, struct bytes path, const struct file *file)
{
    entity_id folder = NO_ENTITY;
    while (bytes_has(path, '/')) {
        struct entity entity = entity_named(folder, KIND_GROUP, bytes_split(&path, '/'));
        entity_identify(&entity, identity_of_file(entity_text(&entity)));
        entity.flags = ENTITY_FOLDER;
        folder = build_intern(build, entity);
    }
    struct item *item = build_add_item(
        build, build_add(build, entity_named(folder, KIND_FILE, path)), ROLE_FILE, file->size);
    item->flags = may_open(file) ? ITEM_CLOSED : 0;
    item->packed = file->packed > UINT32_MAX ? UINT32_MAX : (uint32_t)file->packed;
    if (file->link)
        item_set_symbol(item,
                        bytes_of(arena_format(build->arena, "a symbolic link to %s", file->link)));
    if (file->packed)
        build->traits |= BUILD_PACKED;
}

bool bundle_list(struct build *build, const struct target *target, struct error *error)
{
    file_list *members = &build->origin->members;
    members->at = arena_zeroed(build->arena, target->files.count, sizeof(struct file *));
    build->traits |= BUILD_BUNDLE;
    int64_t total = 0;
    for (uint32_t i = 0; i < target->files.count; i++) {
        const struct file *file = target->files.at[i];
        if (companions_is_trimmer_log(file))
            continue;
        if (file->size > LIMIT_TOTAL_SIZE - total)
            return error_set(error, "%s: its size is beyond belief", file->path);
        total += file->size;
        members->at[members->count++] = file;
        add_file(build, target_relative(target, i), file);
    }
    /* A static library is a binary too, so all its bytes count and all its symbols are read. */
    const struct file *archive = members->count ? members->at[0]->container : NULL;
    if (archive && archive->is_library) {
        build_add_item(build, build_group(build, NO_ENTITY, "Archive headers and index"),
                       ROLE_UNNAMED, archive->size - total);
        bundle_open_all(build, NULL);
    }
    return true;
}

void bundle_open(struct build *build, item_id item)
{
    if (!(build_item(build, item)->flags & ITEM_CLOSED))
        return;
    build->items.at[item].flags &= (uint8_t)~ITEM_CLOSED;
    const struct file *file = build->origin->members.at[item];
    struct error problem;
    const struct loader *loader = loader_find(file, &problem);
    if (!loader || !loader->in_bundles)
        return;
    uint32_t first = build->items.count;
    unsigned traits = build->traits;
    if (!loader_run(loader, build, file, build_item(build, item)->entity, &problem)) {
        build->items.count = first;
        build->traits = traits;
        build_note(build, arena_format(build->arena, "Not opened: %s.", problem.message));
        return;
    }
    for (item_id part = first; part < build->items.count; part++)
        build_carve(build, item, &build->items.at[part]);
}

static void open_each(struct build *build, bool (*wanted)(const struct file *),
                      struct progress *progress)
{
    file_list members = build->origin->members;
    for (item_id item = 0; item < members.count && progress_advance(progress, 0); item++)
        if (wanted(members.at[item]))
            bundle_open(build, item);
}

void bundle_open_all(struct build *build, struct progress *progress)
{
    open_each(build, may_open, progress);
}

void bundle_open_assemblies(struct build *build, struct progress *progress)
{
    open_each(build, reference_may_be_assembly, progress);
}
