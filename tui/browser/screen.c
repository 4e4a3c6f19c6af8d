#include "tui/browser/screen.h"

#include "model/questions/question.h"

int screen_write_wrapped(const struct terminal *terminal, int y, int most, unsigned style,
                         struct bytes text)
{
    struct text escaped = {0};
    display_escape(text, terminal->glyphs->ascii, &escaped);
    struct bytes rest = text_bytes(&escaped);
    int count = 0;
    for (; rest.size && count < most; count++) {
        struct bytes line = count + 1 == most ? rest : display_wrap(&rest, terminal->width - 2);
        if (y >= 0) {
            terminal_fill((struct point){0, y + count}, terminal->width - 1, STYLE_PLAIN, " ");
            terminal_write(terminal, (struct point){1, y + count}, terminal->width - 2, style,
                           line);
        }
    }
    text_free(&escaped);
    return count;
}

/* The word for what a key does in this view, or NULL if it is not worth a hint. */
static const char *hint_for(const struct browser *browser, const struct binding *binding, int key)
{
    if (binding)
        return binding->needs_baseline && !browser->comparison->builds[BEFORE] ? NULL
                                                                               : binding->hint;
    for (const struct question *question = questions; question < questions + QUESTIONS; question++)
        if (question->key == key &&
            question_is_on_offer(question, browser->comparison->builds[BEFORE]))
            return question->hint;
    return NULL;
}

static void draw_hints(const struct browser *browser, int y)
{
    enum { KEPT_FOR_HELP = 8 };
    const struct terminal *terminal = &browser->terminal;
    const struct view *view = browser_view(browser);
    struct point at = {1, y};
    for (const char *key = view->hinted_keys; *key; key++) {
        const struct binding *binding = browser_binding(browser, *key);
        const char *hint = hint_for(browser, binding, *key);
        if (!hint)
            continue;
        struct bytes name = binding && binding->shown
                                ? bytes_before(bytes_before(bytes_of(binding->shown), ' '), ',')
                                : (struct bytes){key, 1};
        int end = at.x + (int)(name.size + 1 + strlen(hint));
        if (end + (strchr(key + 1, '?') ? KEPT_FOR_HELP : 0) >= terminal->width)
            continue;
        at.x += terminal_write(terminal, at, terminal->width, STYLE_BOLD, name) + 1;
        at.x += terminal_write(terminal, at, terminal->width, STYLE_PLAIN, bytes_of(hint)) + 2;
    }
}

/* A long message grows upward, over the details. */
static void draw_last_line(struct browser *browser)
{
    enum { MOST_LINES = 5 };
    const struct terminal *terminal = &browser->terminal;
    struct bytes message = text_bytes(&browser->message);
    int count = screen_write_wrapped(terminal, -1, MOST_LINES, STYLE_BOLD, message);
    if (count)
        screen_write_wrapped(terminal, terminal->height - count, count, STYLE_BOLD, message);
    else
        draw_hints(browser, terminal->height - 1);
}

void screen_write_source(const struct terminal *terminal, struct point start, unsigned style,
                         struct bytes source)
{
    int room = terminal->width - 3 - start.x;
    while (source.size && terminal_measure(terminal, source) > room)
        bytes_split(&source, '/');
    if (source.size)
        terminal_write(
            terminal,
            (struct point){terminal->width - 1 - terminal_measure(terminal, source), start.y}, room,
            style, source);
}

void screen_draw(struct browser *browser)
{
    terminal_clear(&browser->terminal);
    if (browser->views.count == 0)
        return;
    browser_view(browser)->class->draw(browser, browser_view(browser));
    draw_last_line(browser);
}

void screen_show(struct browser *browser)
{
    screen_draw(browser);
    terminal_show(NULL);
}

void screen_draw_work(struct browser *browser)
{
    const struct terminal *terminal = &browser->terminal;
    const struct progress *progress = &browser->work.progress;
    struct text text = {0};
    text_format(&text, "%s%s", browser->work.label, terminal->glyphs->ellipsis);
    if (progress->total > progress->done)
        text_format(&text, " %u%%", progress_percent(progress));
    text_add_string(&text, browser->work.yielding == YIELDS_TO_COMMANDS ? "  Esc cancels" : "");
    screen_write_wrapped(terminal, terminal->height - 1, 1, STYLE_BOLD, text_bytes(&text));
    terminal_show(NULL);
    text_free(&text);
}
