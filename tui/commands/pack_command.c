#include "tui/commands/pack_command.h"

#include "loaders/pack/pack.h"
#include "tui/print/output.h"
#include "tui/print/summary.h"
#include "tui/session/session.h"
#include "tui/system/process.h"
#include "tui/system/ticker.h"

#include <unistd.h>

static bool check_usage(const struct options *options, struct error *error)
{
    static const char *const taken[] = {"output", "graph", "binary", "debug-file", NULL};
    if (!options_check_names(options, taken, "whybig pack", error))
        return false;
    if (!options->output || options->request.inputs[BEFORE].path)
        return error_set(error, "usage: whybig pack BUILD --output FILE; see 'whybig --help'");
    return strcmp(options->output, "-") != 0 || !isatty(STDOUT_FILENO) ||
           error_set(error, "a pack cannot be written to a terminal");
}

/* Whatever the pack will lack is best known before it is stored. */
static void warn(struct session *session)
{
    const struct build *build = session->builds[AFTER];
    lines notes = {0};
    summary_notes(session_compare(session), NULL, &notes);
    if (build->traits & BUILD_MSTAT && !build->graph && build->graph_problem)
        VECTOR_PUSH(notes, build->graph_problem);
    for (uint32_t i = 0; i < notes.count; i++)
        process_complain(notes.at[i]);
    free((void *)notes.at);
}

bool pack_command_run(const struct options *options, struct error *error)
{
    struct session session;
    struct layer_request layers = {0};
    if (!check_usage(options, error) ||
        !session_open(&session, &options->request, NULL, NULL, error))
        return false;
    if (session.builds[BEFORE])
        return error_set(error, "%s holds two builds; pack one of them",
                         options->request.inputs[AFTER].path);
    ask_for_layers(session.builds, PACK_LAYERS, &layers);
    struct text packed = {0};
    struct output output;
    if (!session_load(&session, &layers, NULL, error))
        return false;
    ticker_stage("packing");
    if (!pack_write(session.builds[AFTER], &packed, error) ||
        !output_open(&output, options->output, error))
        return false;
    output.text = packed;
    if (!output_close(&output, true, error))
        return false;
    warn(&session);
    return true;
}
