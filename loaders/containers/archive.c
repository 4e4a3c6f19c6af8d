#include "loaders/containers/archive.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/members.h"
#include "loaders/containers/universal.h"
#include "loaders/containers/unpacker.h"
#include "loaders/containers/zip_index.h"
#include "model/base/hash.h"
#include "model/base/limits.h"
#include "model/base/map.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    TAR_BLOCK = 512,
    /* Listing a compressed tar unpacks all of it. Members up to this size are kept, and larger
     * ones are unpacked again if they are wanted. */
    KEPT_MEMBER = 256 << 20,
    KEPT_IN_ALL = 1 << 30,
};

struct listing;

/* What sets one kind of archive apart. */
struct archive_kind {
    unpacker_support *support;
    const struct member_access *access;
    /* Completes the member whose header has just been read. False if it is no file. */
    bool (*locate)(struct listing *listing, struct archive_entry *entry, struct file *member);
    int64_t end_size; /* of the mark that follows the last member */
};

struct listing {
    const struct archive_kind *kind;
    const struct file *archive;
    struct arena *arena;
    struct unpacker *unpacker;
    file_list *siblings;
    struct zip_index index;
    VECTOR(const struct file *) members;
    struct map by_path; /* to the latest member with it */
    int64_t unpacked, kept;
};

/* A member's path, less the ./ and / that some tools put first. NULL for one to ignore. */
static const char *member_path(const struct listing *listing, const char *stored)
{
    struct bytes path = bytes_of(stored ? stored : "");
    while (bytes_strip_prefix(&path, "./") || bytes_strip_prefix(&path, "/"))
        continue;
    if (path.size == 0 || file_is_macos_metadata(path))
        return NULL;
    return arena_format(listing->arena, "%s/%.*s", listing->archive->path, BYTES_PRINT(path));
}

static const struct file *find_member(const struct listing *listing, const char *path)
{
    uint32_t index = path ? map_get(&listing->by_path, hash_bytes(bytes_of(path))) : MAP_NONE;
    return index < listing->members.count ? listing->members.at[index] : NULL;
}

static bool locate_in_zip(struct listing *listing, struct archive_entry *entry, struct file *member)
{
    if (!listing->index.entries.at)
        zip_index_read(&listing->index, listing->archive);
    struct zip_entry found =
        zip_index_find(&listing->index, archive_filter_bytes(listing->unpacker->reader, 0));
    member->offset = found.offset;
    member->packed = found.packed;
    return archive_entry_filetype(entry) == AE_IFREG || member->link;
}

/* A hard link is a second name for an earlier member. */
static bool locate_in_tar(struct listing *listing, struct archive_entry *entry, struct file *member)
{
    const char *path = member->path;
    const char *hard_link = archive_entry_hardlink(entry);
    const struct file *earlier = find_member(listing, member_path(listing, hard_link));
    member->offset = archive_read_header_position(listing->unpacker->reader);
    member->is_undated = listing->archive->is_unpacked_form && archive_entry_mtime(entry) == 0 &&
                         archive_entry_uid(entry) == 0 &&
                         archive_format(listing->unpacker->reader) != ARCHIVE_FORMAT_TAR_GNUTAR;
    if (earlier)
        *member = *earlier;
    member->path = path;
    return archive_entry_filetype(entry) == AE_IFREG || member->link || hard_link;
}

/* A static library may have several members of one name. */
static bool locate_in_library(struct listing *listing, struct archive_entry *entry,
                              struct file *member)
{
    (void)entry;
    member->offset = archive_filter_bytes(listing->unpacker->reader, 0);
    while (find_member(listing, member->path))
        member->path = arena_format(listing->arena, "%s'", member->path);
    return !bytes_has_prefix(file_name(member), "__.SYMDEF");
}

static bool keep_contents(struct listing *listing, struct file *member, struct error *error)
{
    if (stream_can_seek(listing->archive) || member->size > KEPT_MEMBER ||
        listing->kept > KEPT_IN_ALL)
        return true;
    char *contents = arena_room(listing->arena, (size_t)member->size);
    member->contents = (struct bytes){contents, (size_t)member->size};
    listing->kept += member->size;
    la_ssize_t got = archive_read_data(listing->unpacker->reader, contents, (size_t)member->size);
    if (got < 0)
        return unpacker_failed(listing->unpacker, error);
    /* Without an error, what is missing is a hole at the end of a sparse file. */
    memset(contents + got, 0, (size_t)(member->size - got));
    return true;
}

/* A name that cannot be converted is lost, but its bytes still count. */
static const char *stored_path(struct listing *listing, struct archive_entry *entry,
                               uint32_t number)
{
    const char *path = archive_entry_pathname(entry);
    return path && *path
               ? path
               : arena_format(listing->arena, "(member %u, whose name cannot be read)", number + 1);
}

static bool add_member(struct listing *listing, struct archive_entry *entry, uint32_t number,
                       struct error *error)
{
    const char *link = archive_entry_symlink(entry);
    int64_t size = link ? (int64_t)strlen(link) : archive_entry_size(entry);
    if (number >= LIMIT_ARCHIVE_MEMBERS || size < 0 ||
        size > LIMIT_UNPACKED_SIZE - listing->unpacked)
        return error_set(error, "%s goes beyond the limits of %d members and 16 GiB unpacked",
                         listing->archive->path, LIMIT_ARCHIVE_MEMBERS);
    listing->unpacked += size;
    struct file *member = arena_zeroed(listing->arena, 1, sizeof *member);
    *member = (struct file){.path = member_path(listing, stored_path(listing, entry, number)),
                            .size = size,
                            .link = link ? arena_copy(listing->arena, bytes_of(link)).at : NULL,
                            .container = listing->archive,
                            .access = listing->kind->access,
                            .siblings = listing->siblings};
    if (!member->path || !listing->kind->locate(listing, entry, member))
        return true;
    map_claim(&listing->by_path, hash_bytes(bytes_of(member->path)))->value =
        listing->members.count;
    VECTOR_PUSH(listing->members, member);
    return link || archive_entry_hardlink(entry) || keep_contents(listing, member, error);
}

static bool read_members(struct listing *listing, struct error *error)
{
    struct archive *reader = listing->unpacker->reader;
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    for (uint32_t number = 0; (status = archive_read_next_header(reader, &entry)) == ARCHIVE_OK ||
                              status == ARCHIVE_WARN;
         number++)
        if (!add_member(listing, entry, number, error))
            return false;
    /* libarchive takes a tar that stops between two members for a whole one. */
    bool has_end = listing->kind->end_size == 0 ||
                   archive_filter_bytes(reader, 0) - archive_read_header_position(reader) >=
                       listing->kind->end_size;
    return (status == ARCHIVE_EOF && has_end) || unpacker_failed(listing->unpacker, error);
}

static bool list(const struct archive_kind *kind, const struct file *file, struct arena *arena,
                 file_list *members, struct error *error)
{
    struct listing listing = {.kind = kind,
                              .archive = file,
                              .arena = arena,
                              .unpacker = unpacker_open(file, 0, kind->support, error),
                              .siblings = arena_zeroed(arena, 1, sizeof(file_list))};
    bool listed = listing.unpacker && read_members(&listing, error);
    unpacker_close(listing.unpacker);
    free(listing.index.entries.at);
    map_free(&listing.by_path);
    *members = *listing.siblings =
        file_list_adopt(listing.members.at, listing.members.count, arena);
    return listed;
}

static bool is_zip(const struct file *file, struct bytes head)
{
    (void)file;
    return bytes_has_prefix(head, "PK\3\4") || bytes_has_prefix(head, "PK\5\6");
}

/* A zip is listed by its index only, so that one that was cut short is not taken for whole. */
static bool list_zip(const struct file *file, struct arena *arena, file_list *members,
                     struct error *error)
{
    static const struct archive_kind zip = {.support = archive_read_support_format_zip_seekable,
                                            .access = &zip_access,
                                            .locate = locate_in_zip};
    return list(&zip, file, arena, members, error);
}

static bool is_tar(const struct file *file, struct bytes head)
{
    (void)file;
    return bytes_has_prefix(bytes_skip(head, 257), "ustar");
}

static bool list_tar(const struct file *file, struct arena *arena, file_list *members,
                     struct error *error)
{
    static const struct archive_kind tar = {.support = archive_read_support_format_tar,
                                            .access = &tar_access,
                                            .locate = locate_in_tar,
                                            .end_size = TAR_BLOCK};
    return list(&tar, file, arena, members, error);
}

void tar_peek(const struct file *file, struct arena *arena, struct file *members, size_t count)
{
    struct error ignored;
    struct unpacker *unpacker = unpacker_open(file, 0, archive_read_support_format_tar, &ignored);
    struct archive_entry *entry = NULL;
    for (size_t i = 0; unpacker && i < count &&
                       archive_read_next_header(unpacker->reader, &entry) == ARCHIVE_OK &&
                       archive_entry_pathname(entry);
         i++)
        members[i] =
            (struct file){.path = arena_copy(arena, bytes_of(archive_entry_pathname(entry))).at,
                          .size = archive_entry_size(entry)};
    unpacker_close(unpacker);
}

static bool is_library(const struct file *file, struct bytes head)
{
    (void)file;
    return bytes_has_prefix(head, LIBRARY_MAGIC);
}

static bool list_library(const struct file *file, struct arena *arena, file_list *members,
                         struct error *error)
{
    static const struct archive_kind library = {.support = archive_read_support_format_ar,
                                                .access = &stored_access,
                                                .locate = locate_in_library};
    return list(&library, file, arena, members, error);
}

static bool is_universal_library(const struct file *file, struct bytes head)
{
    struct slice slices[MOST_SLICES];
    if (universal_slices(head, slices) == 0 || slices[0].offset >= (uint64_t)LIMIT_FILE_SIZE)
        return false;
    struct arena arena = {0};
    bool is_one =
        is_library(file, member_read_part(file, slices[0].offset, strlen(LIBRARY_MAGIC), &arena));
    arena_free(&arena);
    return is_one;
}

/* Each processor's library is a folder. */
static bool list_universal_library(const struct file *file, struct arena *arena, file_list *members,
                                   struct error *error)
{
    struct bytes contents;
    struct slice slices[MOST_SLICES];
    VECTOR(const struct file *) all = {0};
    bool listed = stream_read_whole(file, arena, &contents, error);
    uint32_t count = listed ? universal_slices(contents, slices) : 0;
    listed = listed &&
             (universal_check(contents, slices, count, error) || error_within(error, file->path));
    for (uint32_t i = 0; listed && i < count; i++) {
        struct file *library = arena_zeroed(arena, 1, sizeof *library);
        *library = (struct file){.path = arena_format(arena, "%s/%s", file->path,
                                                      universal_slice_name(slices[i], arena)),
                                 .size = (int64_t)slices[i].contents.rest.size,
                                 .contents = slices[i].contents.rest,
                                 .container = file};
        listed = list_library(library, arena, members, error);
        for (uint32_t member = 0; member < members->count; member++)
            VECTOR_PUSH(all, members->at[member]);
    }
    *members = file_list_adopt(all.at, all.count, arena);
    return listed;
}

const struct container_format universal_library_format = {.recognises = is_universal_library,
                                                          .list = list_universal_library,
                                                          .needs_seeking = true,
                                                          .rest = "Archive headers and index"};
const struct container_format zip_format = {
    .recognises = is_zip, .list = list_zip, .needs_seeking = true};
const struct container_format tar_format = {.recognises = is_tar, .list = list_tar};
const struct container_format library_format = {.recognises = is_library,
                                                .list = list_library,
                                                .needs_seeking = true,
                                                .rest = "Archive headers and index"};
