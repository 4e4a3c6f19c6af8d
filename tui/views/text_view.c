#include "tui/views/text_view.h"

struct text_view {
    struct view view;
    struct text page;
    int top;
    int last_top; /* as it was last drawn */
};

/* Draws the lines from `top` on, if they are wanted, and returns how many the page has. */
static int lay_out(const struct terminal *terminal, struct bytes page, int top, bool draws)
{
    enum { LABEL_WIDTH = 16 };
    int count = 0;
    while (page.size) {
        struct bytes value = bytes_split(&page, '\n');
        bool is_heading = !bytes_has(value, '\t');
        struct bytes label = bytes_split(&value, '\t');
        do {
            struct bytes part = display_wrap(&value, terminal->width - LABEL_WIDTH - 1);
            int y = 1 + count++ - top;
            if (draws && y >= 1 && y < terminal->height - 1) {
                terminal_write(terminal, (struct point){1, y}, terminal->width,
                               is_heading ? STYLE_DIM : STYLE_BOLD, label);
                terminal_write(terminal, (struct point){LABEL_WIDTH, y}, terminal->width,
                               STYLE_PLAIN, part);
            }
            label.size = 0;
        } while (value.size);
    }
    return count;
}

static void scroll_by(struct browser *browser, struct text_view *view, int64_t lines)
{
    view->last_top = lay_out(&browser->terminal, text_bytes(&view->page), 0, false) -
                     (browser->terminal.height - 2);
    int64_t top = view->top + lines < view->last_top ? view->top + lines : view->last_top;
    view->top = top < 0 ? 0 : (int)top;
}

static void draw(struct browser *browser, struct view *shown)
{
    struct text_view *view = (struct text_view *)shown;
    const struct terminal *terminal = &browser->terminal;
    scroll_by(browser, view, 0);
    shown->hinted_keys = view->top < view->last_top ? " \033" : "\033";
    terminal_write(terminal, (struct point){1, 0}, terminal->width, STYLE_BOLD,
                   bytes_of(shown->name));
    lay_out(terminal, text_bytes(&view->page), view->top, true);
}

static void scroll(struct browser *browser)
{
    scroll_by(browser, (struct text_view *)browser_view(browser),
              browser->motion.lines + browser->motion.pages * (browser->terminal.height - 2));
}

static void free_view(struct view *view)
{
    text_free(&((struct text_view *)view)->page);
    free(view);
}

static const struct binding bindings[] = {
    {.keys = {'j', ARROW_DOWN, WHEEL_DOWN}, .run = scroll, .motion.lines = 1},
    {.keys = {'k', ARROW_UP, WHEEL_UP}, .run = scroll, .motion.lines = -1},
    {.keys = {' ', PAGE_DOWN}, .shown = "Space", .hint = "more", .run = scroll, .motion.pages = 1},
    {.keys = {PAGE_UP}, .run = scroll, .motion.pages = -1},
    {.keys = {'g', GO_HOME}, .run = scroll, .motion.lines = -TO_THE_END},
    {.keys = {'G', GO_END}, .run = scroll, .motion.lines = TO_THE_END},
    {.keys = {KEY_ESCAPE}, .shown = "Esc", .hint = "back", .run = browser_pop},
    {.keys = {'q'}, .run = browser_quit},
    {.run = NULL},
};

void text_view_open(struct browser *browser, const char *title, struct text page)
{
    static const struct view_class class = {
        .draw = draw, .bindings = bindings, .other_key = browser_pop, .free = free_view};
    struct text_view view = {.view = {.class = &class, .name = title}, .page = page};
    browser_push(browser, memory_copy(&view, 1, sizeof view));
}
