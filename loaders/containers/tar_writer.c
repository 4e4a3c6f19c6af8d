#include "loaders/containers/tar_writer.h"

#include "loaders/bytes/stream.h"
#include "model/base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

enum { BLOCK = 1 << 17 };

struct tar_writer {
    struct archive *archive;
    struct compressor compressor;
    bool has_failed;
};

/* libarchive's own filter writes no checksum, so damage could pass for a change in size. Level
 * 12 takes twice as long to save 6%. */
struct compressor compressor_start(struct text *out)
{
    enum { LEVEL = 7, WORKERS = 4 };
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        memory_exhausted();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, WORKERS);
    return (struct compressor){.context = context, .out = out};
}

static void compress(struct compressor compressor, struct bytes part, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {.src = part.at, .size = part.size};
    for (size_t left = 1; directive == ZSTD_e_end ? left : input.pos < input.size;) {
        char block[BLOCK];
        ZSTD_outBuffer output = {.dst = block, .size = sizeof block};
        left = ZSTD_compressStream2(compressor.context, &output, &input, directive);
        if (ZSTD_isError(left))
            memory_exhausted();
        text_add(compressor.out, (struct bytes){block, output.pos});
    }
}

void compressor_add(struct compressor compressor, struct bytes part)
{
    compress(compressor, part, ZSTD_e_continue);
}

void compressor_end(struct compressor compressor)
{
    compress(compressor, BYTES(""), ZSTD_e_end);
    ZSTD_freeCCtx(compressor.context);
}

static la_ssize_t take(struct archive *archive, void *context, const void *block, size_t size)
{
    (void)archive;
    struct tar_writer *writer = context;
    compressor_add(writer->compressor, (struct bytes){block, size});
    return (la_ssize_t)size;
}

struct tar_writer *tar_writer_new(struct text *out)
{
    enum { WINDOW_BITS = 25 };
    struct tar_writer *writer = memory_zeroed(1, sizeof *writer);
    *writer =
        (struct tar_writer){.archive = archive_write_new(), .compressor = compressor_start(out)};
    if (!writer->archive)
        memory_exhausted();
    /* An mstat and the symbols, far apart, have the same names. */
    ZSTD_CCtx_setParameter(writer->compressor.context, ZSTD_c_windowLog, WINDOW_BITS);
    archive_write_set_format_pax_restricted(writer->archive);
    writer->has_failed =
        archive_write_open(writer->archive, writer, NULL, take, NULL) != ARCHIVE_OK;
    return writer;
}

void tar_writer_add(struct tar_writer *writer, const char *path, struct bytes contents,
                    const char *link)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, path);
    archive_entry_copy_symlink(entry, link);
    archive_entry_set_mode(entry, link ? AE_IFLNK | 0777 : AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)contents.size);
    writer->has_failed |= archive_write_header(writer->archive, entry) < ARCHIVE_WARN ||
                          archive_write_data(writer->archive, contents.at, contents.size) !=
                              (la_ssize_t)contents.size;
    archive_entry_free(entry);
}

bool tar_writer_end(struct tar_writer *writer, struct error *error)
{
    bool is_whole =
        (archive_write_close(writer->archive) == ARCHIVE_OK && !writer->has_failed) ||
        error_set(error, "cannot make the archive: %s", archive_error_string(writer->archive));
    compressor_end(writer->compressor);
    archive_write_free(writer->archive);
    free(writer);
    return is_whole;
}

bool zstd_compress_file(const struct file *file, struct text *out, struct error *error)
{
    struct stream *stream = stream_open(file, error);
    struct compressor compressor = compressor_start(out);
    int64_t got = -1;
    char block[BLOCK];
    while (stream && (got = stream_read(stream, block, sizeof block, error)) > 0)
        compressor_add(compressor, (struct bytes){block, (size_t)got});
    compressor_end(compressor);
    stream_close(stream);
    return got == 0;
}
