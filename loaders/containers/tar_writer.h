/* Writes a .tar.zst to memory. The same files give the same bytes. */
#ifndef LOADERS_CONTAINERS_TAR_WRITER_H
#define LOADERS_CONTAINERS_TAR_WRITER_H

#include "loaders/bytes/file.h"
#include "model/base/text.h"

struct tar_writer;

struct tar_writer *tar_writer_new(struct text *out);

/* With `link`, it is a symbolic link. */
void tar_writer_add(struct tar_writer *writer, const char *path, struct bytes contents,
                    const char *link);

/* Frees the writer. Fails if anything that it did has. */
bool tar_writer_end(struct tar_writer *writer, struct error *error);

/* Compresses one file by itself, as a .zst. */
bool zstd_compress_file(const struct file *file, struct text *out, struct error *error);

/* The same for text that `write_more` adds a little at a time, until it returns false. */
void zstd_compress_text(bool (*write_more)(void *context, struct text *text), void *context,
                        struct text *out);

#endif
