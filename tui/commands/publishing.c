#include "tui/commands/publishing.h"

#include "model/base/parallel.h"
#include "tui/publish/commits.h"
#include "tui/publish/git.h"
#include "tui/system/ticker.h"

struct pair_publish {
    struct workshop *workshop;
    const char *commit;
    struct input *inputs;
    struct progress progress;
    struct arena arenas[SIDES];
    struct error errors[SIDES];
    bool is_at_fault[SIDES];
};

/* The first to fail stops the other. */
static void publish_side(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct pair_publish *pair = context;
    size_t side = AFTER - piece;
    struct errand errand = {&pair->arenas[side], &pair->progress, &pair->errors[side]};
    pair->inputs[side].path = side == AFTER
                                  ? workshop_publish_tree(pair->workshop, errand)
                                  : workshop_publish_commit(pair->workshop, pair->commit, errand);
    pair->is_at_fault[side] =
        !pair->inputs[side].path && !atomic_exchange(&pair->progress.cancelled, true);
}

/* With no `commit`, only the working tree. */
static bool publish_pair(struct options *options, const char *commit, struct errand errand)
{
    struct workshop *workshop = options->workshop;
    struct input *inputs = options->request.inputs;
    struct pair_publish pair = {.workshop = workshop, .commit = commit, .inputs = inputs};
    inputs[AFTER].name = commit ? "working tree" : workshop->project.name;
    if (commit) {
        inputs[BEFORE].path = workshop_find_commit(workshop, commit, errand);
        inputs[BEFORE].name =
            bytes_has_prefix(bytes_of(commit), options->since)
                ? arena_format(errand.arena, "%.*s", SHORT_HASH, commit)
                : arena_format(errand.arena, "%s (%.*s)", options->since, SHORT_HASH, commit);
    }
    bool needs_both = commit && !inputs[BEFORE].path;
    ticker_announce(needs_both
                        ? arena_format(errand.arena, "publishing %s, as it is and at %.*s",
                                       workshop->project.name, SHORT_HASH, commit)
                        : arena_format(errand.arena, "publishing %s", workshop->project.name));
    parallel_for(needs_both ? 2 : 1, publish_side, &pair);
    EACH_SIDE(side) {
        arena_absorb(errand.arena, &pair.arenas[side]);
        if (pair.is_at_fault[side])
            error_format(errand.error, "%s: %s", inputs[side].name, pair.errors[side].message);
    }
    return !pair.progress.cancelled;
}

bool publishing_start(struct options *options, struct workshop *workshop, struct error *error)
{
    const struct command *command = options->command ? options->command : &browsing;
    struct errand errand = {.arena = &workshop->arena, .error = error};
    options->workshop = workshop;
    if (options->since && command->accepts == OPTION_TRY)
        return error_set(error, "advice is about one build; to have whybig publish it, give --try "
                                "in place of --since");
    /* An option that can do nothing is refused now, and not after the wait. */
    if (!options_check(options, command, command_takes(command) | QUERY_OWN, error) ||
        !workshop_open(workshop, options->project, options->publish_arguments, options->since,
                       error))
        return false;
    const char *base =
        options->since ? git_find_base(workshop->project.root, options->since, errand) : NULL;
    if (options->since && !base)
        return false;
    return command->kind == COMMAND_FOLLOWS_SERIES
               ? commits_publish(workshop, base, options->request.measure, &options->series, errand)
               : publish_pair(options, base, errand);
}
