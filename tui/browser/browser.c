#include "tui/browser/browser.h"

void browser_say(struct browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    browser->message.size = 0;
    text_format_list(&browser->message, format, arguments);
    va_end(arguments);
}

void browser_quit(struct browser *browser)
{
    browser->quits = true;
}

void browser_push(struct browser *browser, struct view *view)
{
    VECTOR_PUSH(browser->views, view);
    browser->tab = 0;
}

void browser_pop(struct browser *browser)
{
    struct view *view = browser->views.at[--browser->views.count];
    view->class->free(view);
}

void browser_pop_to(struct browser *browser, uint32_t count)
{
    while (browser->views.count > count)
        browser_pop(browser);
}

void browser_pop_pointing(struct browser *browser)
{
    for (uint32_t i = 0; i < browser->views.count; i++)
        if (browser->views.at[i]->points_at_items)
            browser_pop_to(browser, i);
}

void browser_refresh(struct browser *browser)
{
    const struct comparison *both = session_compare(&browser->session);
    comparison_release(browser->comparison);
    browser->comparison = browser->alone == SIDES || !both->builds[BEFORE]
                              ? comparison_retain(both)
                              : comparison_alone(both, browser->alone);
    for (uint32_t i = 0; i < browser->views.count; i++) {
        struct view *view = browser->views.at[i];
        if (view->class->refresh && !view->class->refresh(browser, view))
            browser_pop_to(browser, i);
    }
}

void browser_free(struct browser *browser)
{
    if (browser->job) {
        browser->job->progress.cancelled = true;
        job_free(browser->job);
    }
    browser_pop_to(browser, 0);
    free((void *)browser->views.at);
    findings_free(&browser->findings);
    comparison_release(browser->iterators_of);
    EACH_SIDE(side)
        map_free(&browser->iterators[side]);
    comparison_release(browser->comparison);
    session_free(&browser->session);
    text_free(&browser->search);
    text_free(&browser->message);
    text_free(&browser->followed);
    arena_free(&browser->arena);
    free(browser);
}
