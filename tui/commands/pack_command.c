#include "tui/commands/pack_command.h"

#include "tui/print/output.h"
#include "tui/print/summary.h"
#include "tui/session/session.h"
#include "tui/system/ticker.h"

#include <unistd.h>

static bool check_usage(const struct options *options, struct error *error)
{
    if (!options_check(options, options->command, 0, error))
        return false;
    if (!options->output || options->request.inputs[BEFORE].path)
        return error_set(error, "usage: whybig pack BUILD --output FILE; see 'whybig --help'");
    return strcmp(options->output, "-") != 0 || !isatty(STDOUT_FILENO) ||
           error_set(error, "a pack cannot be written to a terminal");
}

bool pack_command_run(const struct options *options, struct error *error)
{
    struct session session;
    if (!check_usage(options, error) ||
        !session_open(&session, &options->request, NULL, NULL, error))
        return false;
    if (session.builds[BEFORE])
        return error_set(error, "%s holds two builds; pack one of them",
                         options->request.inputs[AFTER].path);
    struct text packed = {0};
    struct output output;
    if (!session_pack(&session, &packed, ticker_stage("packing"), error) ||
        !output_open(&output, options->output, error))
        return false;
    output.text = packed;
    if (!output_close(&output, true, error))
        return false;
    /* The user should know what the pack lacks before it is stored. */
    summary_warn(session_compare(&session), session.builds[AFTER]->traits & BUILD_MSTAT);
    return true;
}
