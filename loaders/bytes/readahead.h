/* Reads a stream, and if it is packed, unpacks on another thread while the caller parses. A fault
 * in the stream is reported only when the caller reaches it. */
#ifndef LOADERS_BYTES_READAHEAD_H
#define LOADERS_BYTES_READAHEAD_H

#include "loaders/bytes/file.h"

struct readahead;

/* A `start` above 0 needs a file that can seek. */
struct readahead *readahead_open(const struct file *file, int64_t start, struct error *error);
void readahead_close(struct readahead *ahead);

/* As stream_read. */
int64_t readahead_read(struct readahead *ahead, char *buffer, size_t size, struct error *error);

#endif
