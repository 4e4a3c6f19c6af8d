#include "loaders/containers/unpacker.h"

#include "loaders/bytes/stream.h"

#include <archive.h>
#include <stdio.h>

static la_ssize_t supply(struct archive *reader, void *context, const void **block)
{
    (void)reader;
    struct unpacker *unpacker = context;
    *block = unpacker->block;
    int64_t got =
        stream_read(unpacker->stream, unpacker->block, sizeof unpacker->block, &unpacker->failure);
    unpacker->position += got > 0 ? got : 0;
    return got;
}

static la_int64_t seek(struct archive *reader, void *context, la_int64_t offset, int whence)
{
    (void)reader;
    struct unpacker *unpacker = context;
    int64_t base = whence == SEEK_SET   ? 0
                   : whence == SEEK_CUR ? unpacker->position
                                        : unpacker->file->size;
    if (offset < -base || offset > unpacker->file->size - base ||
        !stream_seek(unpacker->stream, base + offset, &unpacker->failure))
        return ARCHIVE_FATAL;
    return unpacker->position = base + offset;
}

static la_int64_t skip(struct archive *reader, void *context, la_int64_t size)
{
    return seek(reader, context, size, SEEK_CUR) < 0 ? 0 : size;
}

struct unpacker *unpacker_open(const struct file *file, int64_t offset, unpacker_support *support,
                               struct error *error)
{
    struct unpacker *unpacker = memory_resize(NULL, 1, sizeof *unpacker);
    struct archive *reader = unpacker->reader = archive_read_new();
    if (!reader)
        memory_exhausted();
    unpacker->file = file;
    unpacker->stream = stream_open(file, error);
    unpacker->position = offset;
    unpacker->failure.message[0] = '\0';
    support(reader);
    if (offset == 0 && stream_can_seek(file)) {
        archive_read_set_seek_callback(reader, seek);
        archive_read_set_skip_callback(reader, skip);
    }
    archive_read_set_read_callback(reader, supply);
    archive_read_set_callback_data(reader, unpacker);
    if (unpacker->stream && stream_seek(unpacker->stream, offset, error) &&
        (archive_read_open1(reader) == ARCHIVE_OK || unpacker_failed(unpacker, error)))
        return unpacker;
    unpacker_close(unpacker);
    return NULL;
}

void unpacker_close(void *opened)
{
    struct unpacker *unpacker = opened;
    if (!unpacker)
        return;
    archive_read_free(unpacker->reader);
    stream_close(unpacker->stream);
    free(unpacker);
}

bool unpacker_failed(struct unpacker *unpacker, struct error *error)
{
    const char *reason = archive_error_string(unpacker->reader);
    if (unpacker->failure.message[0])
        return error_set(error, "%s", unpacker->failure.message);
    return error_set(error, "%s is damaged or cut short (%.*s); fetch it again",
                     unpacker->file->path,
                     BYTES_PRINT(bytes_trim(bytes_of(reason ? reason : "it ends too soon"))));
}

static void *open_entry(const struct file *member, unpacker_support *support, struct error *error)
{
    struct unpacker *unpacker = unpacker_open(member->container, member->offset, support, error);
    struct archive_entry *entry = NULL;
    int status = unpacker ? archive_read_next_header(unpacker->reader, &entry) : ARCHIVE_OK;
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        return unpacker;
    unpacker_failed(unpacker, error);
    unpacker_close(unpacker);
    return NULL;
}

static int64_t read_entry(void *opened, char *buffer, size_t size, struct error *error)
{
    struct unpacker *unpacker = opened;
    la_ssize_t got = archive_read_data(unpacker->reader, buffer, size);
    return got >= 0 || unpacker_failed(unpacker, error) ? got : -1;
}

static int support_compression(struct archive *reader)
{
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_zstd(reader);
    return archive_read_support_format_raw(reader);
}

static void *open_compressed(const struct file *member, struct error *error)
{
    return open_entry(member, support_compression, error);
}

static void *open_in_zip(const struct file *member, struct error *error)
{
    return open_entry(member, archive_read_support_format_zip_streamable, error);
}

static void *open_in_tar(const struct file *member, struct error *error)
{
    struct unpacker *unpacker = open_entry(member, archive_read_support_format_tar, error);
    if (unpacker)
        unpacker->left = member->size;
    return unpacker;
}

/* libarchive fills in a sparse file's holes, but for one at its end. */
static int64_t read_in_tar(void *opened, char *buffer, size_t size, struct error *error)
{
    struct unpacker *unpacker = opened;
    int64_t got = read_entry(opened, buffer, size, error);
    if (got == 0) {
        got = (int64_t)size < unpacker->left ? (int64_t)size : unpacker->left;
        memset(buffer, 0, (size_t)got);
    }
    unpacker->left -= got > 0 ? got : 0;
    return got;
}

const struct member_access compressed_access = {
    .open = open_compressed, .read = read_entry, .close = unpacker_close};
const struct member_access zip_access = {
    .open = open_in_zip, .read = read_entry, .close = unpacker_close};
const struct member_access tar_access = {
    .open = open_in_tar, .read = read_in_tar, .close = unpacker_close};

struct stored {
    struct stream *stream;
    size_t left;
};

static void *open_stored(const struct file *member, struct error *error)
{
    struct stored stored = {.stream = stream_open(member->container, error),
                            .left = (size_t)member->size};
    if (stored.stream && stream_seek(stored.stream, member->offset, error))
        return memory_copy(&stored, 1, sizeof stored);
    stream_close(stored.stream);
    return NULL;
}

static int64_t read_stored(void *opened, char *buffer, size_t size, struct error *error)
{
    struct stored *stored = opened;
    int64_t got =
        stream_read(stored->stream, buffer, size < stored->left ? size : stored->left, error);
    stored->left -= got > 0 ? (size_t)got : 0;
    return got;
}

static void close_stored(void *opened)
{
    stream_close(((struct stored *)opened)->stream);
    free(opened);
}

const struct member_access stored_access = {
    .open = open_stored, .read = read_stored, .close = close_stored};
