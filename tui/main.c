#include "tui/browse.h"
#include "tui/commands/help.h"
#include "tui/commands/pack_command.h"
#include "tui/commands/publishing.h"
#include "tui/commands/run.h"
#include "tui/publish/workshop.h"
#include "tui/system/display.h"
#include "tui/system/process.h"
#include "tui/system/ticker.h"

#include <unistd.h>

static enum exit_status run(struct options *options, struct workshop *workshop, struct error *error)
{
    if (options->about != ABOUT_NOTHING)
        return help_print(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    bool browses =
        !options->command && !options->format && !options->output && isatty(STDOUT_FILENO);
    if (!browses && !options->command)
        options->command = command_find(options->series.count               ? "history"
                                        : options->tries && !options->since ? "advise"
                                                                            : "report");
    if (!browses || options->project)
        ticker_start();
    if (options->project && !publishing_start(options, workshop, error))
        return EXIT_TROUBLE;
    if (browses) {
        ticker_stop();
        return browser_run(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    }
    if (options->command->kind == COMMAND_PACKS)
        return pack_command_run(options, error) ? EXIT_FINE : EXIT_TROUBLE;
    return command_run(options, error);
}

int main(int count, char **arguments)
{
    memory_start();
    struct options options = {.glyphs = display_start()};
    struct workshop workshop = {0};
    struct error error = {{0}};
    enum exit_status status = options_parse(&options, count, arguments, &error)
                                  ? run(&options, &workshop, &error)
                                  : EXIT_TROUBLE;
    ticker_stop();
    workshop_close(&workshop);
    process_end_if_interrupted();
    if (status == EXIT_TROUBLE && error.message[0])
        process_complain(error.message);
    process_end(status);
}
