#include "loaders/layers/download.h"

#include "loaders/bytes/stream.h"
#include "loaders/input/origin.h"
#include "model/base/parallel.h"
#include "model/base/units.h"

static void note_copies(struct build *build, int64_t copied)
{
    struct text note = {0};
    units_size(&note, copied, SIGN_IF_NEGATIVE);
    text_format(
        &note,
        " of %s is .br and .gz copies; --measure packed counts each asset once, as it is served.",
        build->name);
    build->copies_note = arena_take(build->arena, &note);
}

/* A package that came down a pipe has no name, but it has the file that its store asks for. */
static bool is_package(const struct file *archive, file_list members)
{
    static const char *const names[] = {"*.ipa", "*.apk", "*.aab", "*.nupkg", "*.snupkg", NULL};
    static const char *const signs[] = {"AndroidManifest.xml", "BundleConfig.pb", "*.nuspec", NULL};
    bool is_one = bytes_match_any(file_name(archive), names);
    for (uint32_t i = 0; !is_one && i < members.count && members.at[i]->packed; i++) {
        struct bytes path = bytes_skip(bytes_of(members.at[i]->path), strlen(archive->path) + 1);
        is_one = bytes_has(path, '/')
                     ? bytes_has_prefix(path, "Payload/") && bytes_contain(path, ".app/")
                     : bytes_match_any(path, signs);
    }
    return is_one;
}

enum delivery download_delivery(file_list files)
{
    const struct file *first = files.count ? files.at[0] : NULL;
    if (first && first->pack)
        return first->pack->delivery;
    if (!first || !first->container)
        return DELIVERY_FOLDER;
    if (first->container->is_unpacked_form)
        return DELIVERY_STREAM;
    return is_package(first->container, first->siblings ? *first->siblings : files)
               ? DELIVERY_PACKAGE
               : DELIVERY_ARCHIVE;
}

static bool is_blazor_site(file_list members)
{
    for (uint32_t i = 0; i < members.count; i++)
        if (bytes_contain(bytes_of(members.at[i]->path), "_framework/"))
            return true;
    return false;
}

/* Gives each asset the size of the smallest of its forms. A copy stays closed, so that what is in
 * it is found once. Returns how many bytes the copies have. */
static int64_t merge_copies(struct build *build, struct bundle_file *files, bool counts_packed)
{
    file_list members = build->origin->members;
    int64_t copied = 0;
    for (uint32_t i = 0; i < members.count; i++)
        files[i].download = counts_packed && files[i].packed ? files[i].packed : files[i].size;
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t original = container_original_index(members, i, build->arena);
        if (original == members.count)
            continue;
        if (!files[i].is_stale && files[i].download < files[original].download)
            files[original].download = files[i].download;
        files[i].download = -1;
        copied += files[i].size;
        build->items.at[i].flags &= (uint8_t)~ITEM_UNREAD;
    }
    return copied;
}

/* What is left of a whole archive beside its members. */
static void add_archive(struct build *build, const struct bundle_file *files)
{
    const struct file *first = build->origin->members.at[0];
    if (first->siblings && first->siblings->count != build->origin->members.count)
        return;
    build->archive_size = first->pack ? first->pack->archive_size : first->container->size;
    for (uint32_t i = 0; !first->pack && i < build->origin->members.count; i++)
        build->archive_size -= files[i].download;
    if (build->archive_size <= 0) {
        build->archive_size = 0;
        return;
    }
    entity_id row = build_group(build, NO_ENTITY, "Archive headers, index and signature");
    build_add_item(build, row, ROLE_PACKING, 0)->flags = ITEM_PART;
}

static void add_unsent(struct build *build, const char *name, const char *sentence, int64_t size)
{
    entity_id row = build_group(build, NO_ENTITY, name);
    build->entities.at[row].flags |= ENTITY_SAVING;
    build_describe(build, row, sentence);
    build->unsent_size = size;
    build->unsent_item = (item_id)build->items.count;
    build_add_item(build, row, ROLE_PACKING, 0)->flags = ITEM_PART;
}

/* The ABI of a file in an app bundle's MODULE/lib/ABI/, or nothing. */
static struct bytes abi_of(struct bytes path)
{
    bytes_split(&path, '/');
    return bytes_strip_prefix(&path, "lib/") && bytes_has(path, '/') ? bytes_before(path, '/')
                                                                     : BYTES("");
}

/* A store sends a device one ABI of an Android app bundle, and none of BUNDLE-METADATA/. The
 * files keep their sizes, so that a budget on any of them holds, and one row takes those off. */
static void leave_out_other_abis(struct build *build, const struct target *target,
                                 const struct bundle_file *files)
{
    file_list members = build->origin->members;
    struct map indexes = {0};
    int64_t *sizes = memory_zeroed(members.count, sizeof *sizes); /* at each ABI's first file */
    bool is_app_bundle = false;
    int64_t optional = 0;
    int64_t largest = 0;
    struct bytes sent = BYTES("");
    for (uint32_t i = 0; i < members.count; i++) {
        struct bytes path = bytes_skip(bytes_of(members.at[i]->path), target->root_size);
        struct bytes abi = abi_of(path);
        bool is_metadata = bytes_has_prefix(path, "BUNDLE-METADATA/");
        is_app_bundle |= bytes_is(path, "BundleConfig.pb");
        optional += is_metadata || abi.size ? files[i].download : 0;
        if (is_metadata || abi.size == 0)
            continue;
        int64_t *size = &sizes[map_add(&indexes, hash_bytes(abi), i)];
        *size += files[i].download;
        sent = *size > largest ? abi : sent;
        largest = *size > largest ? *size : largest;
    }
    if (is_app_bundle && optional > largest)
        add_unsent(
            build, "Not sent to a device",
            arena_format(build->arena, "A device gets none of BUNDLE-METADATA/, and one ABI%s%.*s.",
                         sent.size ? "; the one counted is the largest, " : "", BYTES_PRINT(sent)),
            optional - largest);
    free(sizes);
    map_free(&indexes);
}

/* A tar that is compressed as one stream, as npm's are, has a packed size only as a whole. */
static void add_stream(struct build *build, const struct target *target, struct bundle_file *files)
{
    const struct file *first = build->origin->members.at[0];
    bool is_whole = !first->siblings || first->siblings->count == target->files.count;
    build->archive_size = first->pack ? first->pack->archive_size
                          : is_whole  ? file_as_stored(first->container)->size
                                      : 0;
    if (build->archive_size <= 0)
        return;
    int64_t unpacked = 0;
    for (uint32_t i = 0; i < build->origin->members.count; i++) {
        files[i].download = files[i].size;
        unpacked += files[i].size;
    }
    build->traits |= BUILD_DOWNLOAD;
    add_unsent(build, "Saved by the archive's compression",
               "The files are compressed together, so they have their unpacked sizes, and this "
               "takes them back to the archive's.",
               unpacked - build->archive_size);
}

void download_measure(struct build *build, const struct target *target, struct bundle_file *files)
{
    file_list members = build->origin->members;
    enum delivery delivery = target->binary ? DELIVERY_FOLDER : download_delivery(members);
    /* A site is served file by file, whatever archive it was carried in. */
    bool is_site = !target->binary && delivery != DELIVERY_PACKAGE && is_blazor_site(members);
    build->traits |= (is_site || delivery != DELIVERY_STREAM ? BUILD_DOWNLOAD : 0) |
                     (is_site || delivery == DELIVERY_PACKAGE ? BUILD_PACKAGE : 0);
    for (uint32_t i = 0; i < members.count; i++)
        files[i].download = files[i].packed ? files[i].packed : files[i].size;
    if (!is_site && (delivery == DELIVERY_ARCHIVE || delivery == DELIVERY_PACKAGE))
        add_archive(build, files);
    /* A package is downloaded with any copies that it has. */
    int64_t copied =
        delivery == DELIVERY_PACKAGE || target->binary ? 0 : merge_copies(build, files, !is_site);
    if (copied && build->traits & BUILD_DOWNLOAD)
        note_copies(build, copied);
    if (delivery == DELIVERY_PACKAGE)
        leave_out_other_abis(build, target, files);
    if (delivery == DELIVERY_STREAM && !is_site)
        add_stream(build, target, files);
}

static bool read_unpacked(const struct file *file, struct arena *arena, struct bytes *contents)
{
    struct error ignored;
    file = container_unpack(file, arena, &ignored);
    return file && stream_read_whole(file, arena, contents, &ignored);
}

struct copies {
    file_list members;
    struct bundle_file *files;
};

/* A pack of version 1 has its copies whole, and zeroes for most of their originals. */
static void check_copy(void *context, size_t piece, size_t worker)
{
    (void)worker;
    const struct copies *copies = context;
    const struct file *copy = copies->members.at[piece];
    struct bundle_file *file = &copies->files[piece];
    file->is_stale = copy->marks & MARK_STALE_COPY;
    if (file->download >= 0 || pack_record_of(copy))
        return;
    struct arena arena = {0};
    struct bytes unpacked;
    struct bytes original;
    const struct file *beside = container_original(copy, &arena);
    file->is_stale =
        !beside || copy->size == 0 || !read_unpacked(copy, &arena, &unpacked) ||
        !read_unpacked(beside, &arena, &original) ||
        (copy->pack ? unpacked.size != original.size : !bytes_equal(unpacked, original));
    arena_free(&arena);
}

/* A stale .gz hides nothing where a true .br, which is the smaller, lies beside it. */
static bool has_true_brotli(const struct copies *copies, uint32_t copy, struct arena *arena)
{
    struct bytes stem = bytes_of(copies->members.at[copy]->path);
    const struct file *const *brotli =
        bytes_strip_suffix(&stem, ".gz")
            ? file_list_find(copies->members, arena_format(arena, "%.*s.br", BYTES_PRINT(stem)))
            : NULL;
    const struct bundle_file *file = brotli ? &copies->files[brotli - copies->members.at] : NULL;
    return file && file->download < 0 && !file->is_stale;
}

void download_check_copies(struct build *build)
{
    struct copies copies = {
        .members = build->origin->members,
        .files = arena_hold(build->arena, free,
                            memory_copy(build->files, build->file_count, sizeof *build->files))};
    parallel_for(build->file_count, check_copy, &copies);
    merge_copies(build, copies.files, !(build->traits & BUILD_PACKAGE));
    build->files = copies.files;
    uint32_t stale = 0;
    const struct file *named = NULL;
    for (uint32_t i = 0; i < build->file_count; i++) {
        if (!copies.files[i].is_stale)
            continue;
        stale++;
        named = build->traits & BUILD_STALE_COPY ? named : copies.members.at[i];
        build->traits |= has_true_brotli(&copies, i, build->arena) ? 0 : BUILD_STALE_COPY;
    }
    if (named)
        build->stale_copies_note = arena_format(
            build->arena, "Not counted: %.*s in %s%s does not unpack to the file beside it.",
            BYTES_PRINT(file_name(named)), build->name,
            stale > 1 ? arena_format(build->arena, ", like %u more,", stale - 1) : "");
}
