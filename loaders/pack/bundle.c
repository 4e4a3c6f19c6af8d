/* A folder goes in under its own name, which may say that it is an app. Every file counts, so one
 * that is never read, such as a file of settings, keeps its size and becomes zeroes. */
#include "loaders/pack/packing.h"
#include "loaders/pack/scrub.h"
#include "loaders/source/sources.h"

static bool add_member(struct packing *packing, uint32_t index)
{
    const struct build *build = packing->build;
    const struct file *file = build->origin->members.at[index];
    const char *path = packing_path(packing, file);
    if (!path)
        return error_set(packing->error, "%s is outside the build's folder", file->path);
    struct pack_entry entry = {.path = path,
                               .packed = file->packed,
                               .marks = build->files[index].is_stale ? MARK_STALE_COPY : 0};
    if (entry.packed || entry.marks)
        VECTOR_PUSH(packing->entries, entry);
    if (file->link)
        tar_writer_add(packing->writer, path, BYTES(""), file->link);
    return file->link || scrub_add(packing, file, path);
}

/* Whether the file is within one of the bundle's files, as an assembly is within a store. Such a
 * file was packed with the one that holds it. */
static bool is_inside_member(const struct origin *origin, const struct file *file)
{
    while (file->container && !file_list_find(origin->members, file->container->path))
        file = file->container;
    return file->container;
}

/* Debug files and the trimmer's log, which are no part of the total. */
static bool add_companions(struct packing *packing, struct bytes folder, struct map *added)
{
    const struct origin *origin = packing->build->origin;
    struct file_note log = {.file = origin->graphs[0], .next = origin->consulted};
    for (const struct file_note *note = log.file ? &log : log.next; note; note = note->next) {
        const struct file *file = file_as_stored(note->file);
        struct bytes whole = bytes_of(file_whole_path(file, &packing->arena));
        struct map_slot *slot = map_claim(added, hash_bytes(whole));
        if (slot->value != MAP_NONE || file->link || is_inside_member(origin, file))
            continue;
        slot->value = 0;
        if (!bytes_has_prefix_bytes(whole, folder))
            return error_set(packing->error, "%s is read with %s; pack the folder that holds both",
                             packing->build->name, file->path);
        if (!packing_read(packing, file))
            return false;
        if (note != &log && !packing_slim(packing, packing->build->platform.processor))
            continue;
        struct pack_entry entry = {.path = packing_path(packing, file),
                                   .marks = MARK_OUTSIDE_TOTAL};
        VECTOR_PUSH(packing->entries, entry);
        packing_add(packing, entry.path);
    }
    return true;
}

static struct bytes whole_folder(struct packing *packing, struct bytes given)
{
    struct file inside = *packing->build->origin->members.at[0];
    inside.path = arena_format(&packing->arena, "%.*s.", BYTES_PRINT(given));
    struct bytes path = bytes_of(file_whole_path(&inside, &packing->arena));
    return bytes_take(path, path.size - 1);
}

bool pack_bundle(struct packing *packing)
{
    const struct origin *origin = packing->build->origin;
    if (origin->members.count == 0)
        return error_set(packing->error, "%s has no files in it", packing->build->name);
    struct bytes given = whole_folder(packing, origin->folder);
    struct bytes first = bytes_of(file_whole_path(origin->members.at[0], &packing->arena));
    struct bytes project = checkout_project_of(first);
    struct bytes root = sources_of(packing->build)->checkout.root;
    /* A project's trimmed output is found again only beside a project file. */
    bool is_trimmed = project.size >= given.size && bytes_contain(first, "/linked/");
    struct bytes top = bytes_take(given, given.size - 1);
    bool is_archive =
        origin->members.at[0]->container && bytes_is(top, origin->members.at[0]->container->path);
    packing->root = is_trimmed ? root : is_archive ? given : file_parent(given);
    if (is_trimmed)
        packing_add(packing, arena_format(&packing->arena, "%.*sProject.csproj",
                                          BYTES_PRINT(bytes_skip(project, root.size))));
    struct map added = {0};
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < origin->members.count; i++) {
        map_add(&added,
                hash_bytes(bytes_of(file_whole_path(origin->members.at[i], &packing->arena))), 0);
        is_added = add_member(packing, i);
    }
    is_added = is_added && add_companions(packing, is_trimmed ? root : given, &added);
    map_free(&added);
    return is_added;
}
