/* Reads a file, unpacking on the way. Messages name the file. Any number of threads may each have
 * a stream on one file. */
#ifndef LOADERS_SOURCE_STREAM_H
#define LOADERS_SOURCE_STREAM_H

#include "loaders/source/file.h"

struct stream;
struct archive;

struct stream *stream_open(const struct file *file, struct error *error);
void stream_close(struct stream *stream);

/* Fills `buffer`, unless the file ends first. Returns the count, or -1. */
int64_t stream_read(struct stream *stream, char *buffer, size_t size, struct error *error);

/* Whether a stream on the file can seek. */
bool stream_can_seek(const struct file *file);
void stream_seek(struct stream *stream, int64_t offset);

/* A libarchive reader of the stream's members, or with `raw` of its one compressed content. It
 * belongs to the stream. */
struct archive *stream_unpack(struct stream *stream, bool raw, struct error *error);

/* Says what went wrong with that reader, and returns false. */
bool stream_unpack_failed(struct stream *stream, struct error *error);

bool stream_head(const struct file *file, char *buffer, size_t size, struct bytes *head,
                 struct error *error);

/* The contents live as long as both the file and the arena. */
bool stream_read_whole(const struct file *file, struct arena *arena, struct bytes *contents,
                       struct error *error);

#endif
