#include "loaders/source/archive.h"

#include "loaders/source/stream.h"
#include "loaders/source/zip_index.h"
#include "model/base/limits.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    TAR_BLOCK = 512,
    /* Listing a compressed tar unpacks all of it. Members up to this size are kept, and larger
     * ones are unpacked again if they are wanted. */
    KEPT_MEMBER = 256 << 20,
    KEPT_IN_ALL = 1 << 30,
};

static bool is_zip(struct bytes head)
{
    return bytes_start(head, "PK\3\4") || bytes_start(head, "PK\5\6");
}

const struct file *archive_unwrap(const struct file *file, struct arena *arena, bool *is_archive,
                                  struct error *error)
{
    char buffer[TAR_BLOCK];
    struct bytes head;
    if (!stream_head(file, buffer, sizeof buffer, &head, error))
        return NULL;
    if (!file->is_unpacked_form &&
        (bytes_start(head, "\x1f\x8b") || bytes_start(head, "\x28\xb5\x2f\xfd"))) {
        struct file *unpacked = arena_zeroed(arena, 1, sizeof *unpacked);
        *unpacked = (struct file){
            .path = file->path, .size = -1, .container = file, .is_unpacked_form = true};
        return archive_unwrap(unpacked, arena, is_archive, error);
    }
    bool is_library = bytes_start(head, "!<arch>\n");
    if (is_archive)
        *is_archive = is_zip(head) || is_library || bytes_start(bytes_skip(head, 257), "ustar");
    if (!is_archive || (!is_library && !is_zip(head)))
        return file;
    /* A zip's index is at its end. */
    struct file *whole = arena_zeroed(arena, 1, sizeof *whole);
    *whole = *file;
    whole->is_library = is_library;
    if (!stream_can_seek(file) && !stream_read_whole(file, arena, &whole->contents, error))
        return NULL;
    whole->size = whole->contents.at ? (int64_t)whole->contents.size : file->size;
    return whole;
}

struct listing {
    const struct file *archive;
    struct arena *arena;
    struct stream *stream;
    struct archive *reader;
    file_list *siblings;
    struct zip_index index;
    VECTOR(const struct file *) members;
    int64_t unpacked, kept;
};

/* A member's path, less the ./ and / that some tools put first. NULL for one to ignore. */
static const char *member_path(const struct listing *listing, const char *stored)
{
    struct bytes path = bytes_of(stored ? stored : "");
    while (bytes_eat(&path, "./") || bytes_eat(&path, "/"))
        continue;
    if (path.size == 0 || file_is_litter(path) ||
        (listing->archive->is_library && bytes_start(path, "__.SYMDEF")))
        return NULL;
    return arena_format(listing->arena, "%s/%.*s", listing->archive->path, BYTES_PRINT(path));
}

static bool keep_contents(struct listing *listing, struct file *member, struct error *error)
{
    if (stream_can_seek(listing->archive) || member->size > KEPT_MEMBER ||
        listing->kept > KEPT_IN_ALL)
        return true;
    char *contents = arena_room(listing->arena, (size_t)member->size);
    member->contents = (struct bytes){contents, (size_t)member->size};
    listing->kept += member->size;
    return archive_read_data(listing->reader, contents, (size_t)member->size) == member->size ||
           stream_unpack_failed(listing->stream, error);
}

/* A hard link in a tar is a second name for an earlier member. */
static void copy_linked(const struct listing *listing, const char *target, struct file *member)
{
    const char *path = member->path;
    for (uint32_t i = 0; target && i < listing->members.count; i++)
        if (strcmp(listing->members.at[i]->path, target) == 0)
            *member = *listing->members.at[i];
    member->path = path;
}

static bool add_member(struct listing *listing, struct archive_entry *entry, uint32_t number,
                       struct error *error)
{
    const char *link = archive_entry_symlink(entry);
    const char *hard_link = archive_entry_hardlink(entry);
    int64_t size = link ? (int64_t)strlen(link) : archive_entry_size(entry);
    if (number >= LIMIT_ARCHIVE_MEMBERS || size < 0 ||
        size > LIMIT_UNPACKED_SIZE - listing->unpacked)
        return error_set(error, "%s goes beyond the limits of %d members and 16 GiB unpacked",
                         listing->archive->path, LIMIT_ARCHIVE_MEMBERS);
    listing->unpacked += size;
    const char *path = member_path(listing, archive_entry_pathname(entry));
    if (!path || !(listing->archive->is_library || archive_entry_filetype(entry) == AE_IFREG ||
                   link || hard_link))
        return true;
    /* A static library may have several members of one name. */
    for (uint32_t i = 0; listing->archive->is_library && i < listing->members.count; i++)
        if (strcmp(listing->members.at[i]->path, path) == 0)
            path = arena_format(listing->arena, "%s'", path);
    struct file *member = arena_zeroed(listing->arena, 1, sizeof *member);
    *member = (struct file){
        .path = path,
        .size = size,
        .container = listing->archive,
        .member = number,
        .siblings = listing->siblings,
        .link = link ? arena_copy(listing->arena, bytes_of(link)).at : NULL,
        .packed = zip_index_packed_size(&listing->index, archive_filter_bytes(listing->reader, 0))};
    if (hard_link)
        copy_linked(listing, member_path(listing, hard_link), member);
    VECTOR_PUSH(listing->members, member);
    return link || hard_link || keep_contents(listing, member, error);
}

static bool read_members(struct listing *listing, struct error *error)
{
    struct archive *reader = listing->reader;
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    for (uint32_t number = 0; (status = archive_read_next_header(reader, &entry)) == ARCHIVE_OK ||
                              status == ARCHIVE_WARN;
         number++)
        if (!add_member(listing, entry, number, error))
            return false;
    /* libarchive takes a tar that stops between two members for a whole one. */
    bool is_tar = (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    bool has_end =
        !is_tar ||
        archive_filter_bytes(reader, 0) - archive_read_header_position(reader) >= TAR_BLOCK;
    return (status == ARCHIVE_EOF && has_end) || stream_unpack_failed(listing->stream, error);
}

bool archive_list(const struct file *file, struct arena *arena, file_list *members,
                  struct error *error)
{
    struct listing listing = {
        .archive = file, .arena = arena, .siblings = arena_zeroed(arena, 1, sizeof(file_list))};
    listing.stream = stream_open(file, error);
    listing.reader = listing.stream ? stream_unpack(listing.stream, false, error) : NULL;
    if (listing.reader && stream_can_seek(file))
        zip_index_read(&listing.index, file);
    bool listed = listing.reader && read_members(&listing, error);
    stream_close(listing.stream);
    free(listing.index.entries.at);
    *members = *listing.siblings =
        file_list_adopt(listing.members.at, listing.members.count, arena);
    return listed;
}
