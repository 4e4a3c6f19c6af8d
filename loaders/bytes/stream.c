#include "loaders/bytes/stream.h"

#include "loaders/bytes/files_read.h"
#include "model/base/limits.h"
#include "model/base/parallel.h"
#include "model/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { BLOCK = 1 << 16 };

struct stream {
    const struct file *file;
    int64_t offset;
    int descriptor;        /* for a file on disk */
    void *member;          /* for a member: what its access has opened */
    struct bytes contents; /* for a file in memory, or a member that was unpacked into the arena */
    struct arena arena;
};

static bool is_unchanged(const struct stream *stream, struct error *error)
{
    struct stat status;
    struct stamp now =
        fstat(stream->descriptor, &status) == 0 ? stamp_of(&status) : (struct stamp){0};
    if (memcmp(&now, &stream->file->stamp, sizeof now) != 0)
        return error_set(error, "%s has changed since it was opened; open the build again",
                         stream->file->path);
    return true;
}

struct stream *stream_open(const struct file *file, struct error *error)
{
    if (file->stand_in && !file->contents.at)
        return stream_open(file->stand_in, error);
    struct stream *stream = memory_zeroed(1, sizeof *stream);
    *stream = (struct stream){.file = file, .descriptor = -1, .contents = file->contents};
    bool opened = true;
    if (file->contents.at)
        return stream;
    if (file->access && file->access->unpack && !file->access->open)
        opened = file->access->unpack(file, &stream->arena, &stream->contents, error);
    else if (file->access)
        opened = (stream->member = file->access->open(file, error)) != NULL;
    else if ((stream->descriptor = open(file->path, O_RDONLY | O_NONBLOCK)) < 0)
        opened = error_set(error, "%s: %s", file->path, strerror(errno));
    else
        files_read_add(file);
    if (!opened)
        stream_close(stream);
    return opened ? stream : NULL;
}

void stream_close(struct stream *stream)
{
    if (!stream)
        return;
    if (stream->member)
        stream->file->access->close(stream->member);
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    arena_free(&stream->arena);
    free(stream);
}

static int64_t read_some(struct stream *stream, char *buffer, size_t size, struct error *error)
{
    const struct file *file = stream->file;
    if (stream->contents.at) {
        struct bytes part = bytes_take(bytes_skip(stream->contents, (size_t)stream->offset), size);
        memcpy(buffer, part.at, part.size);
        return (int64_t)part.size;
    }
    if (stream->member) {
        int64_t got = file->access->read(stream->member, buffer, size, error);
        if (stream->offset + got <= LIMIT_UNPACKED_SIZE)
            return got;
        error_format(error, "%s unpacks to more than the limit of 16 GiB", file->path);
        return -1;
    }
    ssize_t got =
        pread(stream->descriptor, buffer, size < 1 << 30 ? size : 1 << 30, stream->offset);
    if (got < 0)
        error_format(error, "%s: %s", file->path, strerror(errno));
    return got >= 0 && is_unchanged(stream, error) ? got : -1;
}

int64_t stream_read(struct stream *stream, char *buffer, size_t size, struct error *error)
{
    size_t filled = 0;
    for (int64_t got = 1; got > 0 && filled < size; filled += (size_t)got) {
        got = read_some(stream, buffer + filled, size - filled, error);
        if (got < 0)
            return -1;
        stream->offset += got;
    }
    return (int64_t)filled;
}

bool stream_can_seek(const struct file *file)
{
    return file->contents.at || !file->container;
}

bool stream_seek(struct stream *stream, int64_t offset, struct error *error)
{
    char skipped[BLOCK];
    int64_t got = 1;
    while (stream->member && stream->offset < offset && got > 0)
        got = stream_read(
            stream, skipped,
            offset - stream->offset < BLOCK ? (size_t)(offset - stream->offset) : BLOCK, error);
    stream->offset = offset;
    return got >= 0;
}

bool stream_head(const struct file *file, char *buffer, size_t size, struct bytes *head,
                 struct error *error)
{
    struct stream *stream = stream_open(file, error);
    int64_t got = stream ? stream_read(stream, buffer, size, error) : -1;
    stream_close(stream);
    *head = (struct bytes){buffer, got > 0 ? (size_t)got : 0};
    return got >= 0;
}

enum { SLICE = 8 << 20 };

struct slices {
    const struct file *file;
    char *buffer;
    struct error errors[PARALLEL_MOST_WORKERS];
};

static void read_slice(void *context, size_t piece, size_t worker)
{
    struct slices *slices = context;
    size_t start = piece * SLICE;
    size_t left = (size_t)slices->file->size - start;
    struct stream *stream = stream_open(slices->file, &slices->errors[worker]);
    if (stream && stream_seek(stream, (int64_t)start, &slices->errors[worker]))
        stream_read(stream, slices->buffer + start, left < SLICE ? left : SLICE,
                    &slices->errors[worker]);
    stream_close(stream);
}

static bool read_from_disk(const struct file *file, struct arena *arena, struct bytes *contents,
                           struct error *error)
{
    struct slices slices = {.file = file, .buffer = arena_room(arena, (size_t)file->size)};
    parallel_for(((size_t)file->size + SLICE - 1) / SLICE, read_slice, &slices);
    *contents = (struct bytes){slices.buffer, (size_t)file->size};
    for (size_t i = 0; i < PARALLEL_MOST_WORKERS; i++)
        if (slices.errors[i].message[0])
            return error_set(error, "%s", slices.errors[i].message);
    return true;
}

static bool too_large(const struct file *file, struct error *error)
{
    return error_set(error, "%s is larger than the limit of 4 GiB for a file that is read whole",
                     file->path);
}

bool stream_read_whole(const struct file *file, struct arena *arena, struct bytes *contents,
                       struct error *error)
{
    *contents = file->contents;
    if (file->contents.at)
        return true;
    if (file->size > LIMIT_FILE_SIZE)
        return too_large(file, error);
    if (!file->container)
        return read_from_disk(file, arena, contents, error);
    if (file->access && file->access->unpack && !file->stand_in)
        return file->access->unpack(file, arena, contents, error);
    /* A size that an archive declares is not trusted with an allocation. */
    struct stream *stream = stream_open(file, error);
    struct text text = {0};
    int64_t got = stream ? 1 : -1;
    while (got > 0 && (int64_t)text.size <= LIMIT_FILE_SIZE) {
        got = stream_read(stream, text_room(&text, BLOCK), BLOCK, error);
        text.size += got > 0 ? (size_t)got : 0;
    }
    stream_close(stream);
    arena_hold(arena, free, text.at);
    *contents = text_bytes(&text);
    if (got == 0 && file->size >= 0 && (int64_t)text.size != file->size)
        return error_set(error, "%s is damaged: it is not the size that its archive says",
                         file->path);
    return got == 0 || (got > 0 && too_large(file, error));
}
