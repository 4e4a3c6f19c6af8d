#include "loaders/bytes/readahead.h"

#include "loaders/bytes/stream.h"
#include "model/base/parallel.h"

enum { BLOCK_SIZE = 128 << 10, BLOCKS = 16 };

struct block {
    int64_t size; /* 0 at the end, and -1 after a fault */
    char text[BLOCK_SIZE];
};

struct readahead {
    struct stream *stream;
    struct block *ring; /* NULL if the stream is read directly */
    size_t offset;      /* in the first block that is not yet emptied */
    struct error error;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t filled, emptied;
    bool closing;
};

static void count_block(struct readahead *ahead, uint64_t *counter)
{
    pthread_mutex_lock(&ahead->lock);
    ++*counter;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
}

/* Waits until the ring holds any number of blocks but `count`. False if it is closing. */
static bool wait_while_holding(struct readahead *ahead, uint64_t count)
{
    pthread_mutex_lock(&ahead->lock);
    while (ahead->filled - ahead->emptied == count && !ahead->closing)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    bool going = !ahead->closing;
    pthread_mutex_unlock(&ahead->lock);
    return going;
}

static void *fill_ring(void *argument)
{
    struct readahead *ahead = argument;
    for (int64_t got = 1; got > 0 && wait_while_holding(ahead, BLOCKS);) {
        struct block *block = &ahead->ring[ahead->filled % BLOCKS];
        got = block->size = stream_read(ahead->stream, block->text, BLOCK_SIZE, &ahead->error);
        count_block(ahead, &ahead->filled);
    }
    return NULL;
}

struct readahead *readahead_open(const struct file *file, int64_t start, struct error *error)
{
    struct stream *stream = stream_open(file, error);
    if (!stream || !stream_seek(stream, start, error)) {
        stream_close(stream);
        return NULL;
    }
    struct readahead *ahead = memory_zeroed(1, sizeof *ahead);
    ahead->stream = stream;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    if (stream_can_seek(file))
        return ahead;
    ahead->ring = memory_resize(NULL, BLOCKS, sizeof *ahead->ring);
    if (!parallel_start(&ahead->thread, fill_ring, ahead)) {
        free(ahead->ring);
        ahead->ring = NULL;
    }
    return ahead;
}

int64_t readahead_read(struct readahead *ahead, char *buffer, size_t size, struct error *error)
{
    if (!ahead->ring)
        return stream_read(ahead->stream, buffer, size, error);
    size_t done = 0;
    while (done < size && wait_while_holding(ahead, 0)) {
        const struct block *block = &ahead->ring[ahead->emptied % BLOCKS];
        if (block->size < 0 && done == 0) {
            *error = ahead->error;
            return -1;
        }
        if (block->size <= 0)
            break;
        struct bytes rest = {block->text + ahead->offset, (size_t)block->size - ahead->offset};
        struct bytes part = bytes_take(rest, size - done);
        memcpy(buffer + done, part.at, part.size);
        done += part.size;
        ahead->offset = part.size < rest.size ? ahead->offset + part.size : 0;
        if (ahead->offset == 0)
            count_block(ahead, &ahead->emptied);
    }
    return (int64_t)done;
}

void readahead_close(struct readahead *ahead)
{
    if (ahead->ring) {
        pthread_mutex_lock(&ahead->lock);
        ahead->closing = true;
        pthread_cond_signal(&ahead->changed);
        pthread_mutex_unlock(&ahead->lock);
        pthread_join(ahead->thread, NULL);
    }
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    stream_close(ahead->stream);
    free(ahead->ring);
    free(ahead);
}
