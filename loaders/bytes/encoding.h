/* Text as UTF-8. A file is in the encoding that its byte order mark declares, or else UTF-8. */
#ifndef LOADERS_BYTES_ENCODING_H
#define LOADERS_BYTES_ENCODING_H

#include "model/base/arena.h"
#include "model/base/error.h"

enum byte_order { LOW_BYTE_FIRST, HIGH_BYTE_FIRST };

/* Replaces `*text`. On failure it is what came before the fault. */
bool encoding_from_utf16(struct bytes *text, enum byte_order order, struct arena *arena,
                         struct error *error);

/* Replaces a file's contents, and drops the mark. On failure, likewise. */
bool encoding_decode(struct bytes *text, struct arena *arena, struct error *error);

/* A name in Unicode's composed form, as Macs and archivers disagree on which to use. One that is
 * not UTF-8 is returned as it is. */
struct bytes encoding_compose(struct bytes name, struct arena *arena);

#endif
