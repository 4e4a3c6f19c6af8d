#include "tui/browser/dialog.h"

#include "tui/browser/loading.h"
#include "tui/browser/screen.h"

/* The rows under a dialog must stay as they are, unless its owner can follow a change. */
static int read_key(struct browser *browser, bool follows_jobs)
{
    browser->holds_job = !follows_jobs;
    int key = loading_read_key(browser);
    browser->holds_job = false;
    return key;
}

static bool backs_out(int key)
{
    return key == KEY_ESCAPE || key == HUNG_UP || key == CONTROL('g');
}

static void draw_prompt(struct browser *browser, const struct prompt *prompt, size_t position)
{
    const struct terminal *terminal = &browser->terminal;
    struct point at = {1, terminal->height - 1};
    screen_draw(browser);
    terminal_fill((struct point){0, at.y}, terminal->width - 1, STYLE_PLAIN, " ");
    at.x += terminal_write(terminal, at, terminal->width / 2, STYLE_BOLD, bytes_of(prompt->label));
    at.x += terminal_write(terminal, at, terminal->width - 2 - at.x, STYLE_PLAIN,
                           bytes_take(text_bytes(prompt->text), position));
    int end = at.x + terminal_write(terminal, at, terminal->width - 1 - at.x, STYLE_PLAIN,
                                    text_since(prompt->text, position));
    struct bytes hint = bytes_of(prompt->hint ? prompt->hint : "");
    int hint_x = terminal->width - 1 - terminal_measure(terminal, hint);
    if (hint_x > end + 2)
        terminal_write(terminal, (struct point){hint_x, at.y}, terminal->width, STYLE_DIM, hint);
    terminal_show(&at);
}

static size_t step_over_character(struct bytes text, size_t position, int direction)
{
    if (direction < 0 ? position == 0 : position == text.size)
        return position;
    do
        position += (size_t)direction;
    while (position > 0 && ((unsigned char)bytes_peek(text, position) & 0xc0) == 0x80);
    return position;
}

/* Applies an editing key, and returns where the cursor is then. */
static size_t edit(struct text *text, size_t position, int key)
{
    size_t before = step_over_character(text_bytes(text), position, -1);
    size_t after = step_over_character(text_bytes(text), position, 1);
    if (key == ARROW_LEFT || key == ARROW_RIGHT)
        return key == ARROW_LEFT ? before : after;
    if (key == GO_HOME || key == CONTROL('a') || key == GO_END || key == CONTROL('e'))
        return key == GO_HOME || key == CONTROL('a') ? 0 : text->size;
    if (key == KEY_ERASE || key == CONTROL('u') || key == CONTROL('w')) {
        size_t start = key == KEY_ERASE ? before : 0;
        text_remove(text, start, position - start);
        return start;
    }
    if (key == ERASE_FORWARD || key == CONTROL('k'))
        text_remove(text, position, (key == ERASE_FORWARD ? after : text->size) - position);
    if (key < ' ' || key > 0xff)
        return position;
    text_add_char(text, ' ');
    memmove(text->at + position + 1, text->at + position, text->size - 1 - position);
    text->at[position] = (char)key;
    return position + 1;
}

bool dialog_ask(struct browser *browser, struct prompt *prompt)
{
    size_t position = prompt->text->size;
    bool is_stale = false;
    for (;;) {
        if (!terminal_peek_key(&browser->terminal)) {
            draw_prompt(browser, prompt, position);
            if (is_stale && prompt->changed) {
                prompt->changed(browser, prompt, false);
                draw_prompt(browser, prompt, position);
            }
            is_stale = false;
        }
        int key = read_key(browser, prompt->changed != NULL);
        size_t size = prompt->text->size;
        if (key == KEY_RETURN || backs_out(key))
            return key == KEY_RETURN;
        if (key == JOB_ENDED && prompt->changed) {
            prompt->changed(browser, prompt, true);
        } else if (key == KEY_TAB && prompt->tab) {
            prompt->tab(prompt);
            position = prompt->text->size;
        } else {
            position = edit(prompt->text, position, key);
        }
        is_stale |= size != prompt->text->size || key == JOB_ENDED;
    }
}

bool dialog_confirm(struct browser *browser, const char *question)
{
    int key = KEY_NOTHING;
    browser_say(browser, "%s (y/n)", question);
    while (key == KEY_NOTHING || key == RESIZED) {
        screen_show(browser);
        key = read_key(browser, false);
    }
    browser->message.size = 0;
    return key == 'y' || key == 'Y';
}

/* The menu stands above the last line. Returns the line of its first item, as if none were scrolled
 * off. */
static int draw_menu(struct browser *browser, const struct menu *menu, size_t chosen)
{
    const struct terminal *terminal = &browser->terminal;
    size_t room = (size_t)(terminal->height > 4 ? terminal->height - 3 : 1);
    size_t shown = menu->items.count < room ? menu->items.count : room;
    size_t first = chosen < shown ? 0 : chosen - shown + 1;
    int y = terminal->height - 1 - (int)shown;
    screen_draw(browser);
    terminal_fill((struct point){0, y - 1}, terminal->width, STYLE_DIM, terminal->glyphs->rule);
    struct text text = {0};
    text_format(&text, " %s ", menu->title);
    terminal_write(terminal, (struct point){2, y - 1}, terminal->width, STYLE_BOLD,
                   text_bytes(&text));
    for (size_t i = first; i < first + shown; i++) {
        unsigned style = i == chosen ? STYLE_REVERSE : STYLE_PLAIN;
        struct point at = {0, y + (int)(i - first)};
        text.size = 0;
        text_format(&text, " %s %c  %-16s", i == chosen ? terminal->glyphs->closed : " ",
                    i < 9 ? (int)('1' + i) : ' ', menu->items.at[i].name);
        terminal_fill(at, terminal->width, style, " ");
        at.x = terminal_write(terminal, at, terminal->width - 1, style, text_bytes(&text));
        if (menu->items.at[i].summary)
            terminal_write(terminal, at, terminal->width - 1 - at.x, style ? style : STYLE_DIM,
                           bytes_of(menu->items.at[i].summary));
    }
    screen_write_wrapped(terminal, terminal->height - 1, 1, STYLE_DIM,
                         BYTES("arrows and Enter, or a number, to choose   Esc back"));
    terminal_show(NULL);
    text_free(&text);
    return y - (int)first;
}

const void *dialog_choose(struct browser *browser, struct menu *menu)
{
    size_t count = menu->items.count;
    size_t chosen = count - 1;
    while (chosen > 0 && menu->items.at[chosen].value != menu->current)
        chosen--;
    int key = KEY_NOTHING;
    while (key != KEY_RETURN && key != 'q' && !backs_out(key)) {
        int first_line = draw_menu(browser, menu, chosen);
        key = read_key(browser, false);
        size_t pointed =
            key == CLICK ? (size_t)(browser->terminal.click.y - first_line) : (size_t)(key - '1');
        if ((key == CLICK || (key >= '1' && key <= '9')) && pointed < count) {
            chosen = pointed;
            key = KEY_RETURN;
        } else if (key == ARROW_DOWN || key == 'j' || key == KEY_TAB || key == WHEEL_DOWN ||
                   (key && key == menu->key)) {
            chosen = (chosen + 1) % count;
        } else if (key == ARROW_UP || key == 'k' || key == WHEEL_UP) {
            chosen = (chosen + count - 1) % count;
        }
    }
    browser->quits |= key == 'q';
    const void *value = key == KEY_RETURN ? menu->items.at[chosen].value : NULL;
    free(menu->items.at);
    return value;
}
