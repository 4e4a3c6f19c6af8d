/* Compression that libarchive does not read. Each takes `packed` bytes of the member's container
 * from its `offset` on, or all that follow if that is 0. */
#ifndef LOADERS_CONTAINERS_CODECS_H
#define LOADERS_CONTAINERS_CODECS_H

#include "loaders/bytes/file.h"

/* No stream unpacks to more than this many times its size. */
enum { DEFLATE_MOST_RATIO = 1032, LZ4_MOST_RATIO = 255 };

extern const struct member_access deflate_access, brotli_access;

/* An assembly in an Android package: a header with its size, and then one LZ4 block. */
extern const struct member_access xalz_access;

/* Overwrites `room` with the deflated form of `plain`, and zeroes after it. If that does not fit,
 * it is all zeroes. */
void deflate_into(struct bytes plain, char *room, size_t size);

#endif
