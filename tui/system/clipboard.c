#include "tui/system/clipboard.h"

#include "model/base/text.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static void add_base64(struct bytes data, struct text *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; data.size; data = bytes_skip(data, 3)) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (unsigned char)bytes_peek(data, i);
        for (size_t i = 0; i < 4; i++)
            text_add_char(out, (char)(i <= data.size ? digits[group >> (18 - 6 * i) & 63] : '='));
    }
}

static bool pipe_to(const char *command, struct bytes text)
{
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    /* NOLINTNEXTLINE(cert-env33-c): each is a fixed command */
    FILE *input = popen(command, "w");
    bool written = input && fwrite(text.at, 1, text.size, input) == text.size;
    written = input && pclose(input) == 0 && written;
    signal(SIGPIPE, before);
    return written;
}

/* GNU screen passes on a sequence that is wrapped in ESC P, but only a few hundred bytes of it,
 * so a long one is sent in pieces. */
static void print_for_screen(struct bytes sequence)
{
    enum { CHUNK = 76 };
    for (; sequence.size; sequence = bytes_skip(sequence, CHUNK))
        printf("\033P%.*s\033\\", BYTES_PRINT(bytes_take(sequence, CHUNK)));
}

/* Over SSH, screen's own variable stays behind, and only its terminal type comes along. */
static bool is_under_screen(void)
{
    const char *type = getenv("TERM");
    return !getenv("TMUX") &&
           (getenv("STY") || (type && bytes_has_prefix(bytes_of(type), "screen.")));
}

enum clipboard clipboard_send(struct bytes text)
{
    /* Terminal.app has no OSC 52. pbcopy takes its encoding from the locale. */
    if (!getenv("SSH_CONNECTION") && !getenv("SSH_TTY") &&
        pipe_to("LC_ALL=en_US.UTF-8 pbcopy >/dev/null 2>&1", text))
        return CLIPBOARD_OF_MAC;
    struct text sequence = {0};
    text_add_string(&sequence, "\033]52;c;");
    add_base64(text, &sequence);
    text_add_char(&sequence, '\a');
    if (is_under_screen())
        print_for_screen(text_bytes(&sequence));
    else
        fputs(text_string(&sequence), stdout);
    /* By default tmux drops a program's OSC 52, but sends its own buffers on. One too old for `-w`
     * lets the wrapped form through. */
    if (getenv("TMUX") && !pipe_to("tmux load-buffer -w - >/dev/null 2>&1", text))
        printf("\033Ptmux;\033%s\033\\", text_string(&sequence));
    fflush(stdout);
    text_free(&sequence);
    return CLIPBOARD_OF_TERMINAL;
}
