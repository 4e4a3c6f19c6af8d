/* Untrusted text on its way to a person: no control character gets through, and widths are those
 * of a terminal's cells. */
#ifndef TUI_SYSTEM_DISPLAY_H
#define TUI_SYSTEM_DISPLAY_H

#include "model/base/text.h"

/* What to draw with, for a terminal that has Unicode or one that does not. */
struct glyphs {
    bool ascii;
    const char *arrow, *ellipsis, *dot, *closed, *open, *rule, *shade;
    const char *bar[9];    /* by eighths */
    const char *pillar[9]; /* likewise, upright */
    const char *box[2][6]; /* plain and selected: the corners in reading order, then - and | */
};

extern const struct glyphs unicode_glyphs, ascii_glyphs;

/* Chooses by the user's locale, and then has the C library read text as UTF-8 whatever that is. */
const struct glyphs *display_start(void);

/* Writes control characters and invalid bytes as \x1b or \u202e. With `ascii`, all others too. */
void display_escape(struct bytes text, bool ascii, struct text *out);

/* Changes nothing but invalid bytes, which become U+FFFD. */
void display_repair(struct bytes text, struct text *out);

/* These take escaped text. */
int display_width(struct bytes text);
struct bytes display_take(struct bytes text, int width);

/* Makes the text fit by leaving out its middle. */
void display_elide(struct bytes text, int width, const char *ellipsis, struct text *out);

/* Takes the next line off `text`, broken at a space if there is one. */
struct bytes display_wrap(struct bytes *text, int width);

/* Breaks up what a GitHub Actions runner would take for a command in the line that `text` has from
 * `start` on: `##[` anywhere, and `::` after any spaces at its start. */
void display_defuse_commands(struct text *text, size_t start);

#endif
