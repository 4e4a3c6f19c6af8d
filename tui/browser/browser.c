#include "tui/browser/browser.h"

void browser_say(struct browser *browser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    browser->message.size = 0;
    text_format_list(&browser->message, format, arguments);
    /* An error lists things on indented lines, and the last line has room only to run them on. */
    struct text *message = &browser->message;
    for (size_t at; (at = bytes_find(text_bytes(message), BYTES("\n  "))) < message->size;)
        text_remove(message, at, 2);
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

static void choose_comparison(struct browser *browser)
{
    const struct comparison *both = session_compare(&browser->session);
    comparison_release(browser->comparison);
    browser->comparison = browser->alone == SIDES || !both->builds[BEFORE]
                              ? comparison_retain(both)
                              : comparison_alone(both, browser->alone);
}

void browser_refresh(struct browser *browser)
{
    if (!browser->history)
        choose_comparison(browser);
    for (uint32_t i = 0; i < browser->views.count; i++) {
        struct view *view = browser->views.at[i];
        if (view->class->refresh && !view->class->refresh(browser, view))
            browser_pop_to(browser, i);
    }
}

const struct binding *binding_find(const struct binding *binding, int key)
{
    for (; binding && binding->run; binding++)
        if (binding->keys[0] == key || binding->keys[1] == key || binding->keys[2] == key)
            return binding;
    return NULL;
}

const struct binding *browser_binding(const struct browser *browser, int key)
{
    const struct view_class *class = browser_view(browser)->class;
    const struct binding *binding = binding_find(class->bindings, key);
    binding = binding ? binding : binding_find(class->list_bindings, key);
    return binding || class->other_key ? binding : binding_find(browser->bindings, key);
}

void browser_stop_job(struct browser *browser)
{
    if (!browser->job)
        return;
    browser->job->progress.cancelled = true;
    job_free(browser->job);
    browser->job = NULL;
}

void browser_free(struct browser *browser)
{
    browser_stop_job(browser);
    browser_pop_to(browser, 0);
    free((void *)browser->views.at);
    findings_free(&browser->findings);
    trial_free(&browser->trial);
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
