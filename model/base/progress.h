/* How far long work has come, and whether to go on. Any thread may read or cancel it. Every
 * function here takes NULL, for work that nobody watches. */
#ifndef MODEL_BASE_PROGRESS_H
#define MODEL_BASE_PROGRESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct progress {
    _Atomic uint64_t done, total;
    atomic_bool cancelled;
    /* For work on the watcher's own thread: called now and then, to draw and perhaps to cancel. */
    void (*poll)(struct progress *);
    void *watcher;
};

static inline void progress_expect(struct progress *progress, uint64_t amount)
{
    if (progress)
        progress->total += amount;
}

static inline bool progress_cancelled(const struct progress *progress)
{
    return progress && progress->cancelled;
}

/* Records work done. False means stop. */
static inline bool progress_advance(struct progress *progress, uint64_t amount)
{
    if (!progress)
        return true;
    progress->done += amount;
    if (progress->poll)
        progress->poll(progress);
    return !progress->cancelled;
}

/* progress_advance for a tight loop: call it on every turn, with the turn's number. */
static inline bool progress_step(struct progress *progress, uint64_t turn)
{
    enum { STRIDE = 2048 };
    return turn % STRIDE != STRIDE - 1 || progress_advance(progress, STRIDE);
}

static inline unsigned progress_percent(const struct progress *progress)
{
    uint64_t done = progress->done;
    uint64_t total = progress->total;
    return total > done ? (unsigned)(done * 100 / total) : 99;
}

#endif
