#include "loaders/open.h"

#include "loaders/bundle.h"
#include "loaders/companions.h"
#include "loaders/loader.h"
#include "loaders/locate.h"
#include "loaders/source/encoding.h"
#include "loaders/source/stream.h"
#include "model/base/parallel.h"

/* The files that were found for a request. Both builds may lie in one archive, so they share it. */
struct holdings {
    atomic_int holders;
    struct arena arenas[SIDES];
};

struct opening {
    const struct request *request;
    struct holdings *holdings;
    struct target targets[SIDES];
    struct build *builds[SIDES];
    struct error errors[SIDES];
    bool failed[SIDES];
};

static void release_holdings(void *shared)
{
    struct holdings *holdings = shared;
    if (--holdings->holders > 0)
        return;
    EACH_SIDE(side)
        arena_free(&holdings->arenas[side]);
    free(holdings);
}

static void find_one(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct opening *opening = context;
    size_t side = AFTER - piece;
    opening->failed[side] =
        !locate_path(opening->request->inputs[side].path, &opening->holdings->arenas[side],
                     &opening->targets[side], &opening->errors[side]);
}

static bool load_target(struct build *build, const struct target *target, struct error *error)
{
    if (!target->file)
        return bundle_list(build, target, error) && companions_find(build, target, error);
    const struct loader *loader = loader_find(target->file, error);
    return loader && loader_run(loader, build, target->file, NO_ENTITY, error) &&
           companions_find(build, target, error);
}

static void load_one(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct opening *opening = context;
    enum side side = (enum side)(AFTER - piece);
    struct build *build = opening->builds[side] = build_new(opening->targets[side].name);
    opening->holdings->holders++;
    arena_hold(build->arena, release_holdings, opening->holdings);
    build->renames = opening->request->renames;
    build->origin = arena_zeroed(build->arena, 1, sizeof *build->origin);
    build->origin->input = opening->request->inputs[side];
    build->origin->memory_sizes = opening->request->memory_sizes;
    build->origin->side = side;
    build->origin->file = opening->targets[side].file;
    opening->failed[side] = !load_target(build, &opening->targets[side], &opening->errors[side]);
}

static bool succeeded(const struct opening *opening, struct error *error)
{
    EACH_SIDE(side)
        if (opening->failed[side])
            return error_set(error, "%s", opening->errors[side].message);
    return true;
}

/* Calls builds by their last path parts, as many as tell them apart. */
static void shorten_names(struct target targets[SIDES], bool two)
{
    size_t common = 0;
    const char *after = targets[AFTER].name;
    for (size_t at = 0; after[at] && (!two || targets[BEFORE].name[at] == after[at]); at++)
        if (after[at] == '/' && after[at + 1] && (!two || targets[BEFORE].name[at + 1]))
            common = at + 1;
    targets[AFTER].name += common;
    if (two)
        targets[BEFORE].name += common;
}

static bool find_targets(struct opening *opening, bool *two, struct choices *choices,
                         struct error *error)
{
    struct target *targets = opening->targets;
    const struct input *inputs = opening->request->inputs;
    if (*two && strcmp(inputs[BEFORE].path, "-") == 0 && strcmp(inputs[AFTER].path, "-") == 0)
        return error_set(error, "only one build can come from standard input");
    parallel_for(*two ? 2 : 1, find_one, opening);
    if (!succeeded(opening, error))
        return false;
    struct arena *arena = &opening->holdings->arenas[AFTER];
    if (!*two && !opening->request->single)
        *two = locate_pair(arena, targets);
    for (enum side side = *two ? BEFORE : AFTER; side != SIDES; side++) {
        if (choices)
            choices->side = side;
        if (!locate_build(&targets[side], arena, choices, error))
            return false;
    }
    locate_align(*two ? &targets[BEFORE] : NULL, &targets[AFTER]);
    shorten_names(targets, *two);
    return true;
}

static const char *sort_of(const struct build *build)
{
    if (build->traits & BUILD_BUNDLE)
        return "a set of files with no mstat";
    if (build->traits & BUILD_GRAPH_ONLY)
        return "a graph with no sizes";
    return build->traits & BUILD_MSTAT ? "an mstat" : "a binary or a report of one";
}

bool open_can_compare(const struct build *before, const struct build *after, struct error *error)
{
    if (before->origin->is_diff || after->origin->is_diff)
        return error_set(error, "%s is a diff report, which is a comparison already; give it alone",
                         (before->origin->is_diff ? before : after)->name);
    if (strcmp(sort_of(before), sort_of(after)) != 0)
        return error_set(error, "%s is %s and %s is %s; give two inputs of one sort", before->name,
                         sort_of(before), after->name, sort_of(after));
    return true;
}

static bool load_targets(struct opening *opening, bool two, struct error *error)
{
    parallel_for(two ? 2 : 1, load_one, opening);
    if (!succeeded(opening, error))
        return false;
    if (two)
        return open_can_compare(opening->builds[BEFORE], opening->builds[AFTER], error);
    if (opening->builds[AFTER]->origin->is_diff) {
        opening->targets[BEFORE] = opening->targets[AFTER];
        opening->targets[BEFORE].name = "its baseline";
        load_one(opening, AFTER - BEFORE, 0);
    }
    return succeeded(opening, error);
}

bool open_builds(const struct request *request, struct build *builds[SIDES],
                 struct choices *choices, struct error *error)
{
    struct opening opening = {.request = request,
                              .holdings = memory_zeroed(1, sizeof(struct holdings))};
    opening.holdings->holders = 1;
    bool two = request->inputs[BEFORE].path != NULL;
    bool opened =
        find_targets(&opening, &two, choices, error) && load_targets(&opening, two, error);
    EACH_SIDE(side) {
        builds[side] = opened ? opening.builds[side] : NULL;
        if (!opened)
            build_free(opening.builds[side]);
    }
    release_holdings(opening.holdings);
    return opened;
}

bool open_text(const char *path, struct arena *arena, struct bytes *text, struct error *error)
{
    const struct file *file = file_open(path, arena, error);
    return file && stream_read_whole(file, arena, text, error) &&
           (encoding_decode(text, arena, error) || error_within(error, path));
}
