#include "loaders/containers/codecs.h"

#include "loaders/bytes/cursor.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/members.h"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <lz4.h>
#include <zlib.h>

enum { BLOCK = 1 << 16 };

enum outcome { GOES_ON, ENDED, DAMAGED };

struct decoder {
    const struct file *member;
    struct stream *stream;
    int64_t left; /* of the packed bytes that have not been read */
    struct bytes input;
    enum outcome outcome;
    z_stream zlib;
    BrotliDecoderState *brotli; /* if set, in place of zlib */
    char block[BLOCK];
};

static bool is_damaged(const struct file *member, struct error *error)
{
    return error_set(error, "%s is damaged or cut short: it does not unpack", member->path);
}

static void close_decoder(void *opened)
{
    struct decoder *decoder = opened;
    if (decoder->brotli)
        BrotliDecoderDestroyInstance(decoder->brotli);
    inflateEnd(&decoder->zlib);
    stream_close(decoder->stream);
    free(decoder);
}

static struct decoder *open_decoder(const struct file *member, struct error *error)
{
    struct decoder *decoder = memory_zeroed(1, sizeof *decoder);
    decoder->member = member;
    decoder->left = member->packed ? member->packed : INT64_MAX;
    decoder->stream = stream_open(member->container, error);
    if (decoder->stream && stream_seek(decoder->stream, member->offset, error))
        return decoder;
    close_decoder(decoder);
    return NULL;
}

static void *open_deflate(const struct file *member, struct error *error)
{
    struct decoder *decoder = open_decoder(member, error);
    if (decoder && inflateInit2(&decoder->zlib, -MAX_WBITS) != Z_OK)
        memory_exhausted();
    return decoder;
}

static void *open_brotli(const struct file *member, struct error *error)
{
    struct decoder *decoder = open_decoder(member, error);
    if (decoder && !(decoder->brotli = BrotliDecoderCreateInstance(NULL, NULL, NULL)))
        memory_exhausted();
    return decoder;
}

/* A step moves on from the front of `input` to that of `output`, as far as it can. */
static enum outcome step_deflate(struct decoder *decoder, char **output, size_t *room)
{
    z_stream *zlib = &decoder->zlib;
    uInt offered = *room < INT32_MAX ? (uInt)*room : INT32_MAX;
    zlib->next_in = (Bytef *)decoder->input.at;
    zlib->avail_in = (uInt)decoder->input.size;
    zlib->next_out = (Bytef *)*output;
    zlib->avail_out = offered;
    int status = inflate(zlib, Z_NO_FLUSH);
    decoder->input = (struct bytes){(const char *)zlib->next_in, zlib->avail_in};
    *output = (char *)zlib->next_out;
    *room -= offered - zlib->avail_out;
    return status == Z_STREAM_END                    ? ENDED
           : status == Z_OK || status == Z_BUF_ERROR ? GOES_ON
                                                     : DAMAGED;
}

static enum outcome step_brotli(struct decoder *decoder, char **output, size_t *room)
{
    const uint8_t *input = (const uint8_t *)decoder->input.at;
    uint8_t *next = (uint8_t *)*output;
    BrotliDecoderResult result = BrotliDecoderDecompressStream(
        decoder->brotli, &decoder->input.size, &input, room, &next, NULL);
    decoder->input.at = (const char *)input;
    *output = (char *)next;
    return result == BROTLI_DECODER_RESULT_SUCCESS ? ENDED
           : result == BROTLI_DECODER_RESULT_ERROR ? DAMAGED
                                                   : GOES_ON;
}

static int64_t read_decoded(void *opened, char *buffer, size_t size, struct error *error)
{
    struct decoder *decoder = opened;
    size_t room = size;
    while (room == size && decoder->outcome == GOES_ON) {
        if (decoder->input.size == 0) {
            int64_t got =
                stream_read(decoder->stream, decoder->block,
                            (size_t)(decoder->left < BLOCK ? decoder->left : BLOCK), error);
            if (got < 0)
                return -1;
            decoder->left -= got;
            decoder->input = (struct bytes){decoder->block, (size_t)got};
        }
        bool is_starved = decoder->input.size == 0;
        decoder->outcome = (decoder->brotli ? step_brotli : step_deflate)(decoder, &buffer, &room);
        if (is_starved && room == size && decoder->outcome == GOES_ON)
            decoder->outcome = DAMAGED;
    }
    return decoder->outcome != DAMAGED || is_damaged(decoder->member, error)
               ? (int64_t)(size - room)
               : -1;
}

/* libdeflate is three times as fast as zlib, but takes only whole buffers. */
static bool unpack_deflate(const struct file *member, struct arena *arena, struct bytes *contents,
                           struct error *error)
{
    if (member->size / DEFLATE_MOST_RATIO > member->packed)
        return is_damaged(member, error);
    struct arena scratch = {0};
    struct bytes packed = member_read_part(member->container, (uint64_t)member->offset,
                                           (size_t)member->packed, &scratch);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        memory_exhausted();
    char *room = arena_room(arena, (size_t)member->size);
    *contents = (struct bytes){room, (size_t)member->size};
    bool is_unpacked = libdeflate_deflate_decompress(decompressor, packed.at, packed.size, room,
                                                     contents->size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    arena_free(&scratch);
    return is_unpacked || is_damaged(member, error);
}

const struct member_access deflate_access = {
    .open = open_deflate, .read = read_decoded, .close = close_decoder, .unpack = unpack_deflate};
const struct member_access brotli_access = {
    .open = open_brotli, .read = read_decoded, .close = close_decoder};

static bool unpack_xalz(const struct file *member, struct arena *arena, struct bytes *contents,
                        struct error *error)
{
    enum { SIZE_FIELD = 8 };
    struct bytes packed;
    if (!stream_read_whole(member->container, arena, &packed, error))
        return false;
    struct cursor cursor = cursor_at(packed, SIZE_FIELD);
    uint32_t size = cursor_u32(&cursor);
    if (cursor.failed || size > INT32_MAX || packed.size > INT32_MAX ||
        size / LZ4_MOST_RATIO > cursor.rest.size)
        return error_set(error, "%s is damaged: it claims a size that it cannot unpack to",
                         member->path);
    char *room = arena_room(arena, size);
    *contents = (struct bytes){room, size};
    return LZ4_decompress_safe(cursor.rest.at, room, (int)cursor.rest.size, (int)size) ==
               (int)size ||
           is_damaged(member, error);
}

const struct member_access xalz_access = {.unpack = unpack_xalz};

void deflate_into(struct bytes plain, char *room, size_t size)
{
    z_stream zlib = {.next_in = (Bytef *)plain.at,
                     .avail_in = (uInt)plain.size,
                     .next_out = (Bytef *)room,
                     .avail_out = (uInt)size};
    if (deflateInit2(&zlib, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    size_t used = deflate(&zlib, Z_FINISH) == Z_STREAM_END ? size - zlib.avail_out : 0;
    memset(room + used, 0, size - used);
    deflateEnd(&zlib);
}
