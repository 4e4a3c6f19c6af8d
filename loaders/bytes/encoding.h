/* Text as UTF-8. A file is in the encoding that its byte order mark declares, or else UTF-8. */
#ifndef LOADERS_BYTES_ENCODING_H
#define LOADERS_BYTES_ENCODING_H

#include "model/base/arena.h"
#include "model/base/error.h"

/* Replaces `*text`, which is in the encoding that iconv knows by that name. On failure it is
 * what came before the fault. */
bool encoding_convert(struct bytes *text, const char *encoding, struct arena *arena,
                      struct error *error);

/* Replaces a file's contents, and drops the mark. On failure, as encoding_convert. */
bool encoding_decode(struct bytes *text, struct arena *arena, struct error *error);

/* Fails if the system cannot convert from it, which is no fault of any input. */
bool encoding_is_available(const char *encoding, struct error *error);

/* A name in Unicode's composed form, as Macs and archivers disagree on which to use. One that is
 * not UTF-8 is returned as it is. */
struct bytes encoding_compose(struct bytes name, struct arena *arena);

#endif
