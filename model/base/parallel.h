/* Independent pieces of work, spread over the machine's cores. */
#ifndef MODEL_BASE_PARALLEL_H
#define MODEL_BASE_PARALLEL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PARALLEL_MOST_WORKERS = 8 };

/* How many would share enough pieces. */
size_t parallel_workers(void);

/* `worker` is below PARALLEL_MOST_WORKERS, and no two calls have the same one at once. Worker 0 is
 * the calling thread. */
typedef void parallel_work(void *context, size_t piece, size_t worker);

/* Calls `work` for each piece, lowest first, and returns when all are done. */
void parallel_for(size_t pieces, parallel_work *work, void *context);

/* Part of a run of indices, from `start` up to `end`. */
typedef void parallel_range_work(void *context, uint32_t start, uint32_t end);

/* Cuts the indices below `count` into ranges of `size`, and calls `work` for each. */
void parallel_ranges(uint32_t count, uint32_t size, parallel_range_work *work, void *context);

/* Starts a thread that leaves signals to the main one. */
bool parallel_start(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
