#include "loaders/containers/tar_writer.h"

#include "loaders/bytes/stream.h"
#include "model/base/memory.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

enum { BLOCK = 1 << 17 };

struct tar_writer {
    struct archive *archive;
    ZSTD_CCtx *compressor;
    struct text *out;
    bool has_failed;
};

/* libarchive's own filter writes no checksum, so damage could pass for a change in size. Higher
 * levels take six times as long to save 4%. */
static ZSTD_CCtx *start_compressor(void)
{
    enum { LEVEL = 12, WORKERS = 4 };
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    if (!compressor)
        memory_exhausted();
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_nbWorkers, WORKERS);
    return compressor;
}

static void compress(ZSTD_CCtx *compressor, struct bytes part, ZSTD_EndDirective directive,
                     struct text *out)
{
    ZSTD_inBuffer input = {.src = part.at, .size = part.size};
    for (size_t left = 1; directive == ZSTD_e_end ? left : input.pos < input.size;) {
        char block[BLOCK];
        ZSTD_outBuffer output = {.dst = block, .size = sizeof block};
        left = ZSTD_compressStream2(compressor, &output, &input, directive);
        if (ZSTD_isError(left))
            memory_exhausted();
        text_add(out, (struct bytes){block, output.pos});
    }
}

static la_ssize_t take(struct archive *archive, void *context, const void *block, size_t size)
{
    (void)archive;
    struct tar_writer *writer = context;
    compress(writer->compressor, (struct bytes){block, size}, ZSTD_e_continue, writer->out);
    return (la_ssize_t)size;
}

struct tar_writer *tar_writer_new(struct text *out)
{
    enum { WINDOW_BITS = 25 };
    struct tar_writer *writer = memory_zeroed(1, sizeof *writer);
    *writer = (struct tar_writer){
        .archive = archive_write_new(), .compressor = start_compressor(), .out = out};
    if (!writer->archive)
        memory_exhausted();
    /* An mstat and the symbols, far apart, have the same names. */
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_windowLog, WINDOW_BITS);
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
    compress(writer->compressor, BYTES(""), ZSTD_e_end, writer->out);
    archive_write_free(writer->archive);
    ZSTD_freeCCtx(writer->compressor);
    free(writer);
    return is_whole;
}

bool zstd_compress_file(const struct file *file, struct text *out, struct error *error)
{
    struct stream *stream = stream_open(file, error);
    ZSTD_CCtx *compressor = start_compressor();
    int64_t got = stream ? 1 : -1;
    char block[BLOCK];
    while (got > 0 && (got = stream_read(stream, block, sizeof block, error)) >= 0)
        compress(compressor, (struct bytes){block, (size_t)got}, got ? ZSTD_e_continue : ZSTD_e_end,
                 out);
    ZSTD_freeCCtx(compressor);
    stream_close(stream);
    return got == 0;
}

void zstd_compress_text(bool (*write_more)(void *context, struct text *text), void *context,
                        struct text *out)
{
    ZSTD_CCtx *compressor = start_compressor();
    struct text text = {0};
    for (bool has_more = true; has_more; text.size = 0) {
        while (has_more && text.size < BLOCK)
            has_more = write_more(context, &text);
        compress(compressor, text_bytes(&text), has_more ? ZSTD_e_continue : ZSTD_e_end, out);
    }
    text_free(&text);
    ZSTD_freeCCtx(compressor);
}
