#include "tui/browser/work.h"

#include "tui/browser/screen.h"

#include <time.h>

int64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool work_yields_to(int key)
{
    return key == KEY_ESCAPE || key == HUNG_UP ||
           (key > 0 && key < 0x80 && strchr("qbsofxr?", key));
}

static void watch_work(struct progress *progress)
{
    enum { PATIENCE = 30 };
    struct browser *browser = progress->watcher;
    struct work *work = &browser->work;
    if (!work->label || milliseconds_now() - work->shown_at <
                            (work->yielding == YIELDS_TO_ANY_KEY ? PATIENCE / 3 : PATIENCE))
        return;
    int key = terminal_peek_key(&browser->terminal);
    if (work->yielding == YIELDS_TO_ANY_KEY
            ? key != 0
            : work->yielding == YIELDS_TO_COMMANDS && work_yields_to(key))
        progress->cancelled = true;
    work->shown_at = milliseconds_now();
    if (*work->label)
        screen_draw_work(browser);
}

void work_begin(struct browser *browser, struct table *table, const char *label,
                enum yielding yielding)
{
    browser->work = (struct work){.progress = {.poll = watch_work, .watcher = browser},
                                  .label = label,
                                  .yielding = yielding,
                                  .shown_at = milliseconds_now()};
    if (table)
        table->progress = &browser->work.progress;
}

bool work_end(struct browser *browser)
{
    bool ended = !progress_cancelled(&browser->work.progress);
    browser->work.label = NULL;
    browser->work.progress.cancelled = false;
    return ended;
}
