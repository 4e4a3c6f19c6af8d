#include "tui/system/terminal.h"

#include "model/base/memory.h"
#include "tui/system/process.h"

#include <curses.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

/* The ncurses that macOS ships knows only four buttons, so there the wheel scrolls one way. */
#ifndef BUTTON5_PRESSED
#define BUTTON5_PRESSED 0
#endif

enum { PAIR_GAIN = 1, PAIR_LOSS, PAIR_ACCENT };

static void start_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors() || start_color() != OK || use_default_colors() != OK)
        return;
    /* These three can be read on light and dark backgrounds alike. */
    init_pair(PAIR_GAIN, COLOR_RED, -1);
    init_pair(PAIR_LOSS, COLOR_GREEN, -1);
    init_pair(PAIR_ACCENT, COLOR_MAGENTA, -1);
}

bool terminal_start(struct terminal *terminal, const struct glyphs *glyphs, struct error *error)
{
    /* If terminfo has no entry for this terminal, one for an older type that it imitates will do.
     */
    static const char *const types[] = {NULL, "xterm-256color", "xterm", "vt100"};
    FILE *input = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
    process_defer_signals();
    memory_on_exhaustion(terminal_stop);
    for (size_t i = 0; input && !stdscr && i < COUNT_OF(types); i++)
        newterm(types[i], stdout, input);
    if (!stdscr || !tigetstr("cup")) {
        terminal_stop();
        return error_set(
            error, "this terminal cannot show the browser; use 'whybig report' or 'whybig list'");
    }
    bool is_old = strncmp(termname(), "vt", 2) == 0;
    *terminal = (struct terminal){
        is_old ? &ascii_glyphs : glyphs, COLS, LINES, fileno(input), KEY_NOTHING, {0, 0}};
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    idlok(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(25);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    start_colours();
    return true;
}

void terminal_stop(void)
{
    if (stdscr && !isendwin())
        endwin();
}

static int mouse_key(struct terminal *terminal)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return KEY_NOTHING;
    terminal->click = (struct point){event.x, event.y};
    if (event.bstate & BUTTON5_PRESSED)
        return WHEEL_DOWN;
    return event.bstate & BUTTON4_PRESSED   ? WHEEL_UP
           : event.bstate & BUTTON1_PRESSED ? CLICK
                                            : KEY_NOTHING;
}

static int translate(int code)
{
    static const int keys[][2] = {
        {KEY_UP, ARROW_UP},       {KEY_DOWN, ARROW_DOWN},     {KEY_LEFT, ARROW_LEFT},
        {KEY_RIGHT, ARROW_RIGHT}, {KEY_PPAGE, PAGE_UP},       {KEY_NPAGE, PAGE_DOWN},
        {KEY_HOME, GO_HOME},      {KEY_END, GO_END},          {KEY_DC, ERASE_FORWARD},
        {KEY_RESIZE, RESIZED},    {KEY_BACKSPACE, KEY_ERASE}, {'\b', KEY_ERASE},
        {KEY_ENTER, KEY_RETURN},  {'\n', KEY_RETURN},         {KEY_BTAB, BACK_TAB},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] == code)
            return keys[i][1];
    return code > 0 && code < 0x100 ? code : KEY_NOTHING;
}

/* On macOS isatty stays true after a hang-up. There the terminal is always ready, with no bytes. */
static bool has_hung_up(int input)
{
    fd_set ready;
    int waiting = 0;
    FD_ZERO(&ready);
    FD_SET(input, &ready);
    return select(input + 1, &ready, NULL, NULL, &(struct timeval){0}) == 1 &&
           (ioctl(input, FIONREAD, &waiting) != 0 || waiting == 0);
}

int terminal_peek_key(struct terminal *terminal)
{
    if (!terminal->waiting)
        terminal->waiting = terminal_read_key(terminal, 0);
    return terminal->waiting;
}

int terminal_read_key(struct terminal *terminal, int milliseconds)
{
    int key = terminal->waiting;
    terminal->waiting = KEY_NOTHING;
    if (key || process_is_interrupted())
        return key ? key : HUNG_UP;
    timeout(milliseconds);
    int code = getch();
    if (code == ERR && (process_is_interrupted() || has_hung_up(terminal->input)))
        return HUNG_UP;
    return code == KEY_MOUSE ? mouse_key(terminal) : translate(code);
}

void terminal_clear(struct terminal *terminal)
{
    terminal->width = COLS;
    terminal->height = LINES;
    erase();
}

/* Without colours there are no pairs. */
static void set_style(unsigned style)
{
    int pair = style & STYLE_GAIN     ? PAIR_GAIN
               : style & STYLE_LOSS   ? PAIR_LOSS
               : style & STYLE_ACCENT ? PAIR_ACCENT
                                      : 0;
    attr_t attributes = (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_DIM ? A_DIM : 0) |
                        (style & STYLE_REVERSE ? A_REVERSE : 0);
    wattr_set(stdscr, attributes, (short)(COLOR_PAIRS > pair ? pair : 0), NULL);
}

void terminal_fill(struct point at, int width, unsigned style, const char *glyph)
{
    set_style(style);
    for (int x = at.x; x < at.x + width; x++)
        mvaddstr(at.y, x, glyph);
}

int terminal_measure(const struct terminal *terminal, struct bytes text)
{
    struct text escaped = {0};
    display_escape(text, terminal->glyphs->ascii, &escaped);
    int width = display_width(text_bytes(&escaped));
    text_free(&escaped);
    return width;
}

int terminal_write(const struct terminal *terminal, struct point at, int width, unsigned style,
                   struct bytes text)
{
    struct text escaped = {0};
    struct text fitted = {0};
    display_escape(text, terminal->glyphs->ascii, &escaped);
    width = width < terminal->width - at.x ? width : terminal->width - at.x;
    if (width > 0)
        display_elide(text_bytes(&escaped), width, terminal->glyphs->ellipsis, &fitted);
    set_style(style);
    mvaddstr(at.y, at.x, text_string(&fitted));
    width = display_width(text_bytes(&fitted));
    text_free(&escaped);
    text_free(&fitted);
    return width;
}

int terminal_write_sentence(const struct terminal *terminal, struct point at, int width,
                            unsigned style, struct bytes text)
{
    struct text cut = {0};
    display_escape(text, terminal->glyphs->ascii, &cut);
    if (display_width(text_bytes(&cut)) > width) {
        cut.size = display_take(text_bytes(&cut),
                                width - display_width(bytes_of(terminal->glyphs->ellipsis)))
                       .size;
        text_add_string(&cut, terminal->glyphs->ellipsis);
    }
    width = terminal_write(terminal, at, width, style, text_bytes(&cut));
    text_free(&cut);
    return width;
}

void terminal_show(const struct point *cursor)
{
    leaveok(stdscr, !cursor);
    curs_set(cursor != NULL);
    if (cursor)
        move(cursor->y, cursor->x);
    refresh();
}

void terminal_repaint(void)
{
    clearok(curscr, TRUE);
}
