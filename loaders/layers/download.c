#include "loaders/layers/download.h"

#include "loaders/input/origin.h"
#include "model/base/units.h"

static uint32_t index_of(file_list members, const struct file *file)
{
    const struct file *const *found = file ? file_list_find(members, file->path) : NULL;
    return found ? (uint32_t)(found - members.at) : members.count;
}

/* A copy stays closed, so that what is in it is found once. Returns how many bytes they have. */
static int64_t merge_copies(struct build *build, struct bundle_file *files)
{
    file_list members = build->origin->members;
    int64_t copied = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t original = index_of(members, container_original(members.at[i], build->arena));
        if (original == members.count)
            continue;
        if (files[i].download < files[original].download)
            files[original].download = files[i].download;
        files[i].download = -1;
        copied += files[i].size;
        build->items.at[i].flags &= (uint8_t)~ITEM_UNREAD;
        if (bytes_contain(bytes_of(members.at[i]->path), "_framework/"))
            build->traits |= BUILD_PACKAGE;
    }
    return copied;
}

static void note_copies(struct build *build, int64_t copied)
{
    struct text note = {0};
    units_size(&note, copied, SIGN_IF_NEGATIVE);
    text_format(
        &note,
        " of %s is .br and .gz copies; --measure packed counts each asset once, as it is served.",
        build->name);
    build->copies_note = arena_copy(build->arena, text_bytes(&note)).at;
    text_free(&note);
}

static void add_archive(struct build *build, const struct file *archive,
                        const struct bundle_file *files)
{
    static const char *const packages[] = {"*.ipa", "*.apk", "*.aab", "*.nupkg", NULL};
    build->traits |= bytes_match_any(file_name(archive), packages) ? BUILD_PACKAGE : 0;
    const file_list *all = build->origin->members.at[0]->siblings;
    if (!all || all->count != build->origin->members.count || archive->size < 0)
        return;
    build->archive_size = archive->size;
    for (uint32_t i = 0; i < all->count; i++)
        build->archive_size -= files[i].download;
    entity_id row = build_group(build, NO_ENTITY, "Archive headers, index and signature");
    build_add_item(build, row, ROLE_PACKING, 0)->flags = ITEM_PART;
}

/* What a compressed tar's member takes of it is not known. */
void download_measure(struct build *build, const struct target *target, struct bundle_file *files)
{
    file_list members = build->origin->members;
    const struct file *archive = members.count && !target->binary ? members.at[0]->container : NULL;
    for (uint32_t i = 0; i < members.count; i++)
        files[i].download = files[i].packed ? files[i].packed : files[i].size;
    if (!archive || !archive->is_unpacked_form)
        build->traits |= BUILD_DOWNLOAD;
    if (archive && !archive->is_unpacked_form)
        add_archive(build, archive, files);
    /* A package is downloaded with any copies that it has. */
    int64_t copied =
        build->traits & BUILD_PACKAGE || target->binary ? 0 : merge_copies(build, files);
    if (copied && build->traits & BUILD_DOWNLOAD)
        note_copies(build, copied);
}
