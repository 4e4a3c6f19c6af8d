/* libarchive over one of our own streams, and the ways of reading a member that it gives. */
#ifndef LOADERS_CONTAINERS_UNPACKER_H
#define LOADERS_CONTAINERS_UNPACKER_H

#include "loaders/bytes/file.h"

struct archive;
struct stream;

struct unpacker {
    struct archive *reader;
    const struct file *file;
    struct stream *stream;
    int64_t position;     /* of the stream */
    int64_t left;         /* of a tar's member */
    struct error failure; /* of a read under the reader */
    char block[1 << 16];
};

/* One of libarchive's archive_read_support_ functions. */
typedef int unpacker_support(struct archive *reader);

/* Starts on the archive that begins at `offset` in `file`. NULL on failure. */
struct unpacker *unpacker_open(const struct file *file, int64_t offset, unpacker_support *support,
                               struct error *error);
void unpacker_close(void *opened);

/* Says what went wrong with the reader, and returns false. */
bool unpacker_failed(struct unpacker *unpacker, struct error *error);

/* For the content of a gzip or zstd file; for a member of a zip or tar, whose offset is that of its
 * header; and for a member whose bytes lie as they are at its offset. Each costs the same however
 * many members come before it, if the container can seek. */
extern const struct member_access compressed_access, zip_access, tar_access, stored_access;

#endif
