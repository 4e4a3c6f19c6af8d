#include "model/base/parallel.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

struct team {
    parallel_work *work;
    void *context;
    size_t pieces;
    atomic_size_t next_piece, next_worker;
};

static void take_pieces(struct team *team, size_t worker)
{
    for (size_t piece; (piece = team->next_piece++) < team->pieces;)
        team->work(team->context, piece, worker);
}

static void *help(void *argument)
{
    struct team *team = argument;
    take_pieces(team, ++team->next_worker);
    return NULL;
}

bool parallel_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    enum { STACK_SIZE = 4 << 20 }; /* macOS would give 512 KiB */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

size_t parallel_workers(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores < PARALLEL_MOST_WORKERS ? (size_t)cores : PARALLEL_MOST_WORKERS;
}

void parallel_for(size_t pieces, parallel_work *work, void *context)
{
    struct team team = {.work = work, .context = context, .pieces = pieces};
    pthread_t helpers[PARALLEL_MOST_WORKERS];
    size_t workers = pieces > 1 ? parallel_workers() : 1;
    size_t count = 0;
    while (count + 1 < pieces && count + 1 < workers &&
           parallel_start(&helpers[count], help, &team))
        count++;
    take_pieces(&team, 0);
    while (count > 0)
        pthread_join(helpers[--count], NULL);
}

struct ranges {
    parallel_range_work *work;
    void *context;
    uint32_t count, size;
};

static void take_range(void *context, size_t piece, size_t worker)
{
    (void)worker;
    const struct ranges *ranges = context;
    uint32_t start = (uint32_t)piece * ranges->size;
    uint32_t left = ranges->count - start;
    ranges->work(ranges->context, start, start + (left < ranges->size ? left : ranges->size));
}

void parallel_ranges(uint32_t count, uint32_t size, parallel_range_work *work, void *context)
{
    struct ranges ranges = {.work = work, .context = context, .count = count, .size = size};
    parallel_for(((size_t)count + size - 1) / size, take_range, &ranges);
}
