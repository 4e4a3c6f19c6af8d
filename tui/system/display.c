#include "tui/system/display.h"

#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

#ifdef __APPLE__
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

const struct glyphs unicode_glyphs = {
    .ascii = false,
    .arrow = "→",
    .ellipsis = "…",
    .dot = "·",
    .closed = "▸",
    .open = "▾",
    .rule = "─",
    .shade = "░",
    .pillar = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"},
    .bar = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"},
    .box = {{"┌", "┐", "└", "┘", "─", "│"}, {"╔", "╗", "╚", "╝", "═", "║"}},
};

const struct glyphs ascii_glyphs = {
    .ascii = true,
    .arrow = "->",
    .ellipsis = "...",
    .dot = "|",
    .closed = ">",
    .open = "v",
    .rule = "-",
    .shade = ".",
    .pillar = {" ", "_", "_", ".", ".", ":", ":", "#", "#"},
    .bar = {" ", ".", ".", ":", ":", ":", "#", "#", "#"},
    .box = {{"+", "+", "+", "+", "-", "|"}, {"#", "#", "#", "#", "=", "#"}},
};

const struct glyphs *display_start(void)
{
    bool unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!unicode)
        setlocale(LC_CTYPE, UTF8_LOCALE);
    return unicode ? &unicode_glyphs : &ascii_glyphs;
}

struct character {
    uint32_t code;
    size_t size;
    bool valid;
};

static struct character first_character(struct bytes text)
{
    unsigned char byte = (unsigned char)text.at[0];
    if (byte < 0x80)
        return (struct character){byte, 1, true};
    wchar_t code = 0;
    size_t size = mbrtowc(&code, text.at, text.size, &(mbstate_t){0});
    bool valid = size <= 4 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid ? (struct character){(uint32_t)code, size, true}
                 : (struct character){byte, 1, false};
}

/* The marks that reorder or break lines count too. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Nearly all names are plain, and this loop has no branch to keep it from being vectorised. */
static bool is_plain(struct bytes text)
{
    unsigned char odd = 0;
    for (size_t i = 0; i < text.size; i++)
        odd |= (unsigned char)(text.at[i] - ' ') > '~' - ' ';
    return !odd;
}

void display_escape(struct bytes text, bool ascii, struct text *out)
{
    if (is_plain(text)) {
        text_add(out, text);
        return;
    }
    for (struct character c; text.size; text = bytes_skip(text, c.size)) {
        c = first_character(text);
        if (c.valid && !is_control(c.code) && (!ascii || c.code < 0x80))
            text_add(out, bytes_take(text, c.size));
        else if (bytes_is(bytes_take(text, c.size), unicode_glyphs.arrow))
            text_add_string(out, ascii_glyphs.arrow);
        else if (c.code == '\t' || c.code == '\n' || c.code == '\r')
            text_add_string(out, c.code == '\t' ? "\\t" : c.code == '\n' ? "\\n" : "\\r");
        else
            text_format(out,
                        c.size == 1       ? "\\x%02x"
                        : c.code > 0xffff ? "\\U%08x"
                                          : "\\u%04x",
                        c.code);
    }
}

void display_repair(struct bytes text, struct text *out)
{
    for (struct character c; text.size; text = bytes_skip(text, c.size)) {
        c = first_character(text);
        text_add(out, c.valid ? bytes_take(text, c.size) : BYTES("\xef\xbf\xbd"));
    }
}

static int width_of(struct character c)
{
    int width = c.code < 0x80 ? 1 : wcwidth((wchar_t)c.code);
    return width < 0 ? 1 : width;
}

int display_width(struct bytes text)
{
    int width = 0;
    for (struct character c; text.size; text = bytes_skip(text, c.size)) {
        c = first_character(text);
        width += width_of(c);
    }
    return width;
}

struct bytes display_take(struct bytes text, int width)
{
    size_t size = 0;
    while (size < text.size) {
        struct character c = first_character(bytes_skip(text, size));
        if ((width -= width_of(c)) < 0)
            break;
        size += c.size;
    }
    return bytes_take(text, size);
}

void display_elide(struct bytes text, int width, const char *ellipsis, struct text *out)
{
    int whole = display_width(text);
    int room = width - display_width(bytes_of(ellipsis));
    if (whole <= width || room < 2) {
        text_add(out, display_take(text, width));
        return;
    }
    struct bytes head = display_take(text, room / 2);
    int tail_room = room - display_width(head);
    struct bytes tail = bytes_skip(text, display_take(text, whole - tail_room).size);
    if (display_width(tail) > tail_room)
        tail = bytes_skip(tail, first_character(tail).size);
    text_add(out, head);
    text_add_string(out, ellipsis);
    text_add(out, tail);
}

struct bytes display_wrap(struct bytes *text, int width)
{
    struct bytes line = display_take(*text, width < 2 ? 2 : width);
    size_t space =
        line.size < text->size ? bytes_last_index(bytes_take(*text, line.size + 1), ' ') : 0;
    if (space > line.size / 3 && space <= line.size)
        line.size = space;
    *text = bytes_skip(*text, line.size);
    bytes_strip_prefix(text, " ");
    return line;
}

void display_defuse_commands(struct text *text, size_t start)
{
    struct text line = {0};
    text_add(&line, text_since(text, start));
    text->size = start;
    struct bytes first_word = bytes_trim(text_bytes(&line));
    for (struct bytes rest = text_bytes(&line); rest.size; rest = bytes_skip(rest, 1)) {
        text_add_char(text, rest.at[0]);
        if (bytes_has_prefix(rest, "#[") ||
            (rest.at == first_word.at && bytes_has_prefix(rest, "::")))
            text_add_char(text, ' ');
    }
    text_free(&line);
}
