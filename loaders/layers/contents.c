#include "loaders/layers/contents.h"

#include "loaders/formats/loader.h"

#include "model/base/limits.h"

/* Content decides in the end. This only says which rows to offer as ones that open. */
static bool may_open(const struct file *file)
{
    static const char *const plain[] = {"*.png",  "*.jpg", "*.json", "*.xml", "*.plist", "*.txt",
                                        "*.js",   "*.css", "*.html", "*.tsv", "*.csv",   "*.pdb",
                                        "*.br",   "*.gz",  "*.dat",  "*.car", "*.ttf",   "*.dex",
                                        "*.blob", "*.md",  NULL};
    return !file->link && file->size > 0 && !bytes_match_any(file_name(file), plain);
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
    item->flags = may_open(file) ? ITEM_UNREAD : 0;

    if (file->link)
        item_set_symbol(item,
                        bytes_of(arena_format(build->arena, "a symbolic link to %s", file->link)));
    if (file->packed)
        build->traits |= BUILD_PACKED;
}

bool contents_list(struct build *build, const struct target *target,
                   bool (*is_member)(const struct file *file), struct error *error)
{
    struct bundle_file *sizes = arena_zeroed(build->arena, target->files.count, sizeof *sizes);
    file_list *members = &build->origin->members;
    members->at = arena_zeroed(build->arena, target->files.count, sizeof(struct file *));
    build->traits |= BUILD_BUNDLE;
    int64_t total = 0;
    for (uint32_t i = 0; i < target->files.count; i++) {
        const struct file *file = target->files.at[i];
        if (!is_member(file))
            continue;
        if (file->size > LIMIT_TOTAL_SIZE - total)
            return error_set(error, "%s: its size is beyond belief", file->path);
        total += file->size;
        sizes[members->count] = (struct bundle_file){.size = file->size, .packed = file->packed};
        members->at[members->count++] = file;
        add_file(build, target_relative(target, i), file);
    }
    if (target->binary) {
        build_add_item(build, build_group(build, NO_ENTITY, "Archive headers and index"),
                       ROLE_UNNAMED, target->binary->size - total);
        contents_open(build, NULL, NULL);
    } else {
        build->files = sizes;
        build->file_count = members->count;
    }
    return true;
}

static void open_file(struct build *build, item_id item)
{
    build->items.at[item].flags &= (uint8_t)~ITEM_UNREAD;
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
        build_split_item(build, item, &build->items.at[part]);
}

static bool is_wanted(const struct build *build, item_id id, const struct map *path_keys)
{
    const struct item *item = build_item(build, id);
    return item->flags & ITEM_UNREAD &&
           (!path_keys ||
            map_get(path_keys, build_path_identity(build, item->entity).key) != MAP_NONE);
}

void contents_open(struct build *build, const struct map *path_keys, struct progress *progress)
{
    struct origin *origin = build->origin;
    for (item_id id = 0; id < origin->members.count; id++)
        if (is_wanted(build, id, path_keys))
            progress_expect(progress, (uint64_t)origin->members.at[id]->size);
    for (item_id id = 0; id < origin->members.count && !progress_cancelled(progress); id++) {
        if (!is_wanted(build, id, path_keys))
            continue;
        /* The entry assembly is the first in the bundle, whichever is opened first. */
        struct bytes entry = build->entry_assembly;
        build->entry_assembly = BYTES("");
        open_file(build, id);
        if (build->entry_assembly.size && (entry.size == 0 || id < origin->entry_member))
            origin->entry_member = id;
        else
            build->entry_assembly = entry;
        progress_advance(progress, (uint64_t)origin->members.at[id]->size);
    }
}
