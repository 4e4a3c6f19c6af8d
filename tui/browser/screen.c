#include "tui/browser/screen.h"

#include "tui/browser/details.h"
#include "tui/browser/header.h"
#include "tui/browser/keys.h"
#include "tui/browser/map.h"
#include "tui/browser/rows.h"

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
        keys_draw_hints(browser, terminal->height - 1);
}

void screen_draw(struct browser *browser)
{
    enum { ROOM_FOR_DETAILS = 16 };
    struct terminal *terminal = &browser->terminal;
    terminal_clear(terminal);
    if (browser->views.count == 0)
        return;
    int top = header_draw(browser);
    int details = terminal->height >= ROOM_FOR_DETAILS ? DETAILS_HEIGHT + 1 : 0;
    int bottom = terminal->height - 1 - details;
    struct rectangle body = {0, top, terminal->width, bottom - top > 2 ? bottom - top : 2};
    browser->body = body;
    if (view_is_map(browser_view(browser)))
        map_draw(browser);
    else
        rows_draw(browser);
    if (details) {
        terminal_fill((struct point){1, bottom}, terminal->width - 2, STYLE_DIM,
                      terminal->glyphs->rule);
        details_draw(browser, bottom + 1);
    }
    draw_last_line(browser);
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
