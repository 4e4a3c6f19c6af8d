/* Writes a .tar.zst to memory. The same files give the same bytes. */
#ifndef LOADERS_CONTAINERS_TAR_WRITER_H
#define LOADERS_CONTAINERS_TAR_WRITER_H

#include "loaders/bytes/file.h"
#include "model/base/text.h"

/* Adds a .zst to `out`, made of the parts that it is given. */
struct compressor {
    struct ZSTD_CCtx_s *context;
    struct text *out;
};

struct compressor compressor_start(struct text *out);
void compressor_add(struct compressor compressor, struct bytes part);
void compressor_end(struct compressor compressor);

struct tar_writer;

struct tar_writer *tar_writer_new(struct text *out);

/* With `link`, it is a symbolic link. */
void tar_writer_add(struct tar_writer *writer, const char *path, struct bytes contents,
                    const char *link);

/* Frees the writer. Fails if anything that it did has. */
bool tar_writer_end(struct tar_writer *writer, struct error *error);

/* Compresses one file by itself, as a .zst. */
bool zstd_compress_file(const struct file *file, struct text *out, struct error *error);

#endif
