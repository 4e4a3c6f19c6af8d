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

/* By default tmux drops a program's OSC 52, but sends its own buffers on. */
static bool give_to_tmux(struct bytes text)
{
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command */
    FILE *tmux = popen("tmux load-buffer -w - >/dev/null 2>&1", "w");
    bool written = tmux && fwrite(text.at, 1, text.size, tmux) == text.size;
    written = tmux && pclose(tmux) == 0 && written;
    signal(SIGPIPE, before);
    return written;
}

void clipboard_send(struct bytes text)
{
    struct text encoded = {0};
    add_base64(text, &encoded);
    printf("\033]52;c;%s\a", text_string(&encoded));
    /* A tmux too old for `-w` lets this wrapped form through. */
    if (getenv("TMUX") && !give_to_tmux(text))
        printf("\033Ptmux;\033\033]52;c;%s\a\033\\", text_string(&encoded));
    fflush(stdout);
    text_free(&encoded);
}
