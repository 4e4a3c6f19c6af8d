/* Reads a file, unpacking on the way. Messages name the file. Any number of threads may each have
 * a stream on one file. */
#ifndef LOADERS_BYTES_STREAM_H
#define LOADERS_BYTES_STREAM_H

#include "loaders/bytes/file.h"

struct stream;

struct stream *stream_open(const struct file *file, struct error *error);
void stream_close(struct stream *stream);

/* Fills `buffer`, unless the file ends first. Returns the count, or -1. */
int64_t stream_read(struct stream *stream, char *buffer, size_t size, struct error *error);

/* Whether a stream on the file can seek. */
bool stream_can_seek(const struct file *file);
/* On a stream that cannot, it goes forward only, by reading. */
bool stream_seek(struct stream *stream, int64_t offset, struct error *error);

bool stream_head(const struct file *file, char *buffer, size_t size, struct bytes *head,
                 struct error *error);

/* The contents live as long as both the file and the arena. */
bool stream_read_whole(const struct file *file, struct arena *arena, struct bytes *contents,
                       struct error *error);

#endif
