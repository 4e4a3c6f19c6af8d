#include "tui/system/ticker.h"

#include "model/base/parallel.h"
#include "tui/system/display.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static struct {
    pthread_mutex_t lock;
    struct progress progress;
    const char *activity;
    struct text announced;
    int width; /* of what it has written */
    bool is_stopped;
} ticker = {.lock = PTHREAD_MUTEX_INITIALIZER, .activity = "reading"};

static void clear_line(void)
{
    if (ticker.width)
        fprintf(stderr, "\r%*s\r", ticker.width, "");
    ticker.width = 0;
}

static void *tick(void *unused)
{
    enum { TICKS_A_SECOND = 4 };
    for (unsigned ticks = 1, goes_on = true; goes_on; ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_A_SECOND}, NULL);
        pthread_mutex_lock(&ticker.lock);
        goes_on = !ticker.is_stopped;
        if (goes_on && ticks >= TICKS_A_SECOND) {
            clear_line();
            ticker.width =
                fprintf(stderr, "whybig: %s, %u s", ticker.activity, ticks / TICKS_A_SECOND);
            if (ticker.progress.total > ticker.progress.done)
                ticker.width += fprintf(stderr, ", %u%%", progress_percent(&ticker.progress));
        }
        pthread_mutex_unlock(&ticker.lock);
    }
    return unused;
}

void ticker_start(void)
{
    pthread_t thread;
    if (isatty(STDERR_FILENO) && parallel_start(&thread, tick, NULL))
        pthread_detach(thread);
}

struct progress *ticker_stage(const char *activity)
{
    pthread_mutex_lock(&ticker.lock);
    ticker.activity = activity;
    ticker.progress.done = ticker.progress.total = 0;
    pthread_mutex_unlock(&ticker.lock);
    return &ticker.progress;
}

void ticker_announce(const char *activity)
{
    ticker_stage("");
    ticker.announced.size = 0;
    display_escape(bytes_of(activity), true, &ticker.announced);
    display_defuse_commands(&ticker.announced, 0);
    ticker_stage(text_string(&ticker.announced));
    if (!isatty(STDERR_FILENO))
        fprintf(stderr, "whybig: %s\n", ticker.announced.at);
}

void ticker_stop(void)
{
    pthread_mutex_lock(&ticker.lock);
    ticker.is_stopped = true;
    clear_line();
    pthread_mutex_unlock(&ticker.lock);
}
