#include "tui/system/process.h"

#include "model/base/memory.h"
#include "tui/system/display.h"
#include "tui/system/ticker.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t interruption;

static void note_signal(int number)
{
    interruption = number;
}

void process_defer_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    struct sigaction action = {.sa_handler = note_signal};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &action, NULL);
    /* With this ignored, a file that outgrows its size limit is a write error like any other. */
    signal(SIGXFSZ, SIG_IGN);
}

bool process_is_interrupted(void)
{
    return interruption != 0;
}

void process_forget_keyboard_signals(void)
{
    if (interruption == SIGINT || interruption == SIGQUIT)
        interruption = 0;
}

void process_end_if_interrupted(void)
{
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
}

void process_complain(const char *message)
{
    struct text text = {0};
    text_add_string(&text, "whybig: ");
    /* A message lists things on indented lines. Any other line end came from a name. */
    for (struct bytes rest = bytes_of(message); rest.size;) {
        size_t end = bytes_find(rest, BYTES("\n  "));
        size_t start = text.size;
        display_escape(bytes_take(rest, end), false, &text);
        display_defuse_commands(&text, start);
        text_add_char(&text, '\n');
        rest = bytes_skip(rest, end + 1);
    }
    ticker_stop();
    fputs(text_string(&text), stderr);
    text_free(&text);
}

void process_end(enum exit_status status)
{
#ifdef WHYBIG_COVERAGE
    exit((int)status);
#else
    _exit((int)status);
#endif
}
