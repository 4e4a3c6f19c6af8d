/* The screen and the keyboard: all of whybig's use of ncurses. */
#ifndef TUI_SYSTEM_TERMINAL_H
#define TUI_SYSTEM_TERMINAL_H

#include "model/base/error.h"
#include "tui/system/display.h"

#define CONTROL(letter) ((letter)&0x1f)

/* A key is a byte or one of these. */
enum key {
    KEY_NOTHING = 0,
    KEY_TAB = '\t',
    KEY_RETURN = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_ERASE = 0x7f,
    ARROW_UP = 0x100,
    ARROW_DOWN,
    ARROW_LEFT,
    ARROW_RIGHT,
    PAGE_UP,
    PAGE_DOWN,
    GO_HOME,
    GO_END,
    ERASE_FORWARD,
    BACK_TAB,
    WHEEL_UP,
    WHEEL_DOWN,
    CLICK,
    RESIZED,
    JOB_ENDED, /* not from the terminal: see loading_read_key */
    HUNG_UP,   /* the connection has dropped, or a signal says to stop */
};

enum style {
    STYLE_PLAIN = 0,
    STYLE_BOLD = 1 << 0,
    STYLE_DIM = 1 << 1,
    STYLE_REVERSE = 1 << 2,
    STYLE_GAIN = 1 << 3,
    STYLE_LOSS = 1 << 4,
    STYLE_ACCENT = 1 << 5,
};

struct point {
    int x, y;
};

struct terminal {
    const struct glyphs *glyphs;
    int width, height;
    int input;
    int waiting; /* a key that has been peeked at */
    struct point click;
};

bool terminal_start(struct terminal *terminal, const struct glyphs *glyphs, struct error *error);

/* Puts the terminal back as it was. It does nothing if it has not been started. */
void terminal_stop(void);

/* KEY_NOTHING if none comes in time. */
int terminal_read_key(struct terminal *terminal, int milliseconds);

/* The next key if it has been typed already, left to be read. */
int terminal_peek_key(struct terminal *terminal);

void terminal_clear(struct terminal *terminal);
void terminal_fill(struct point at, int width, unsigned style, const char *glyph);

/* Draws untrusted text in at most `width` cells, less its middle if need be. Returns its width. */
int terminal_write(const struct terminal *terminal, struct point at, int width, unsigned style,
                   struct bytes text);

/* The same, less its end. */
int terminal_write_sentence(const struct terminal *terminal, struct point at, int width,
                            unsigned style, struct bytes text);

/* The width that `text` would take. */
int terminal_measure(const struct terminal *terminal, struct bytes text);

/* Sends what has changed. The cursor is shown at `cursor`, if that is given. */
void terminal_show(const struct point *cursor);
void terminal_repaint(void);

#endif
