#include "tui/browse.h"
#include "tui/commands/help.h"
#include "tui/commands/pack_command.h"
#include "tui/commands/run.h"
#include "tui/system/display.h"
#include "tui/system/process.h"
#include "tui/system/ticker.h"

#include <unistd.h>

static enum exit_status run(struct options *options, struct error *error)
{
    if (options->about != ABOUT_NOTHING)
        return help_print(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    if (!options->command && !options->format && !options->output && isatty(STDOUT_FILENO))
        return browser_run(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    ticker_start();
    if (options->command && options->command->kind == COMMAND_PACKS)
        return pack_command_run(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    return command_run(options, error);
}

int main(int count, char **arguments)
{
    memory_start();
    struct options options = {.glyphs = display_start()};
    struct error error = {{0}};
    enum exit_status status =
        options_parse(&options, count, arguments, &error) ? run(&options, &error) : EXIT_TROUBLE;
    ticker_stop();
    process_end_if_interrupted();
    if (status == EXIT_TROUBLE && error.message[0])
        process_complain(error.message);
    process_end(status);
}
