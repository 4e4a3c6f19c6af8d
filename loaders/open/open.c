#include "loaders/open/open.h"

#include "loaders/bytes/encoding.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/container.h"
#include "loaders/formats/loader.h"
#include "loaders/layers/contents.h"
#include "loaders/layers/layers.h"
#include "loaders/open/companions.h"
#include "loaders/open/locate.h"
#include "loaders/open/moves.h"
#include "model/base/parallel.h"

/* The files that were found for a request. Both builds may lie in one archive, so they share it. */
struct found_files {
    atomic_int references;
    struct arena arenas[SIDES];
};

struct opening {
    const struct open_request *request;
    struct found_files *found_files;
    struct target targets[SIDES];
    struct bytes folders[SIDES]; /* as given, before they were narrowed to a build */
    enum evidence_used evidence;
    struct build *builds[SIDES];
    struct error errors[SIDES];
    bool failed[SIDES];
};

static void release_found_files(void *shared)
{
    struct found_files *found_files = shared;
    if (--found_files->references > 0)
        return;
    EACH_SIDE(side)
        arena_free(&found_files->arenas[side]);
    free(found_files);
}

static void find_one(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct opening *opening = context;
    size_t side = AFTER - piece;
    opening->failed[side] =
        !target_open(opening->request->inputs[side].path, &opening->found_files->arenas[side],
                     &opening->targets[side], &opening->errors[side]);
}

static bool is_part_of_bundle(const struct file *file)
{
    return !companions_is_trimmer_log(file);
}

static bool load_target(struct build *build, const struct target *target, struct error *error)
{
    struct origin *origin = build->origin;
    if ((origin->input.assemblies &&
         !target_open(origin->input.assemblies, build->arena, &origin->assemblies, error)) ||
        (origin->input.debug_file &&
         !target_open(origin->input.debug_file, build->arena, &origin->debug_file, error)))
        return false;
    const struct loader *loader = target->file ? loader_find(target->file, error) : NULL;
    bool loaded = target->file ? loader && loader_run(loader, build, target->file, NO_ENTITY, error)
                               : contents_list(build, target, is_part_of_bundle, error);
    if (!loaded || !companions_find(build, target, error))
        return false;
    build->possible_layers |= layers_possible(build);
    return true;
}

static void load_one(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct opening *opening = context;
    enum side side = (enum side)(AFTER - piece);
    struct build *build = opening->builds[side] = build_new(opening->targets[side].name);
    opening->found_files->references++;
    arena_hold(build->arena, release_found_files, opening->found_files);
    build->renames = opening->request->renames;
    build->origin = arena_zeroed(build->arena, 1, sizeof *build->origin);
    build->origin->input = opening->request->inputs[side];
    build->origin->memory_sizes = opening->request->measure == MEASURE_VM;
    build->origin->evidence = opening->evidence;
    build->origin->reads_old_half = side == BEFORE;
    build->origin->file = opening->targets[side].file;
    build->origin->folder = opening->folders[side];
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
    struct arena *arena = &opening->found_files->arenas[AFTER];
    if (!*two && !opening->request->single)
        *two = locate_pair(arena, targets);
    for (enum side side = *two ? BEFORE : AFTER; side != SIDES; side++) {
        if (choices)
            choices->side = side;
        if (!targets[side].file && targets[side].files.count)
            opening->folders[side] =
                bytes_take(bytes_of(targets[side].files.at[0]->path), targets[side].root_size);
        if (!locate_build(&targets[side], arena, choices, error))
            return false;
    }
    locate_align(*two ? &targets[BEFORE] : NULL, &targets[AFTER]);
    if (*two)
        moves_find(&targets[BEFORE], &targets[AFTER], arena);
    shorten_names(targets, *two);
    EACH_SIDE(side)
        targets[side].name = inputs[side].name ? inputs[side].name : targets[side].name;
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
    if ((before->traits | after->traits) & BUILD_CHANGES_ONLY)
        return error_set(error, "%s is a diff report, which is a comparison already; give it alone",
                         (before->traits & BUILD_CHANGES_ONLY ? before : after)->name);
    if (strcmp(sort_of(before), sort_of(after)) != 0)
        return error_set(error, "%s is %s and %s is %s; give two inputs of one sort", before->name,
                         sort_of(before), after->name, sort_of(after));
    return true;
}

/* The least that a build's names rest on. */
static enum evidence_used evidence_of(const struct build *build)
{
    return !(build->traits & BUILD_FROM_TABLES) ? EVIDENCE_ALL
           : build->traits & BUILD_STRIPPED     ? EVIDENCE_NO_METHOD_NAMES
                                                : EVIDENCE_TABLES;
}

/* Beside a stripped Native AOT program, the other build is read again as if it had no more than
 * that: an mstat gives way to its executable, and an executable's symbols are not used. */
static void level_evidence(struct opening *opening)
{
    for (int turn = 0; turn < 2 * SIDES; turn++) {
        enum side side = (enum side)(turn % SIDES);
        struct build *build = opening->builds[side];
        opening->evidence = evidence_of(opening->builds[other_side(side)]);
        const struct file *program = build->traits & BUILD_MSTAT ? build->origin->binary
                                     : build->origin->images     ? build->origin->file
                                                                 : NULL;
        if (opening->failed[BEFORE] || opening->failed[AFTER] || !program ||
            opening->evidence <= evidence_of(build) || opening->evidence <= build->origin->evidence)
            continue;
        opening->targets[side] = (struct target){
            .name = build->name,
            .file = container_unpack(program, build->arena, &opening->errors[side])};
        opening->failed[side] = !opening->targets[side].file;
        if (opening->failed[side])
            return;
        load_one(opening, AFTER - side, 0);
        /* The file may have been found in the first build's memory. */
        build_hold(opening->builds[side]->arena, build);
    }
}

static bool load_targets(struct opening *opening, bool two, struct error *error)
{
    parallel_for(two ? 2 : 1, load_one, opening);
    if (two && succeeded(opening, error))
        level_evidence(opening);
    if (!succeeded(opening, error))
        return false;
    if (two)
        return open_can_compare(opening->builds[BEFORE], opening->builds[AFTER], error);
    if (opening->builds[AFTER]->traits & BUILD_CHANGES_ONLY) {
        opening->targets[BEFORE] = opening->targets[AFTER];
        opening->targets[BEFORE].name = "its baseline";
        load_one(opening, AFTER - BEFORE, 0);
    }
    return succeeded(opening, error);
}

bool open_builds(const struct open_request *request, const struct build *builds[SIDES],
                 struct choices *choices, struct error *error)
{
    struct opening opening = {.request = request,
                              .found_files = memory_zeroed(1, sizeof(struct found_files))};
    opening.found_files->references = 1;
    bool two = request->inputs[BEFORE].path != NULL;
    bool opened =
        find_targets(&opening, &two, choices, error) && load_targets(&opening, two, error);
    EACH_SIDE(side) {
        builds[side] = opened ? opening.builds[side] : NULL;
        if (!opened)
            build_release(opening.builds[side]);
    }
    release_found_files(opening.found_files);
    return opened;
}

static bool check_companions(const struct open_request *request,
                             const struct build *const builds[SIDES], struct error *error)
{
    const struct input *baseline = &request->inputs[BEFORE];
    const char *assemblies = request->inputs[AFTER].assemblies;
    bool shares_assemblies =
        assemblies && baseline->assemblies && strcmp(assemblies, baseline->assemblies) == 0;
    if (!builds[BEFORE] && (baseline->graph || baseline->binary || baseline->debug_file ||
                            (baseline->assemblies && !shares_assemblies)))
        return error_set(error,
                         "a companion is given twice, and there is no baseline for the first");
    EACH_SIDE(side) {
        const struct origin *origin = builds[side] ? builds[side]->origin : NULL;
        const struct origin *other =
            shares_assemblies && builds[other_side(side)] ? builds[other_side(side)]->origin : NULL;
        if (origin && origin->input.debug_file && !origin->used_debug_file)
            return error_set(error, "--debug-file %s goes with no ELF or Mach-O binary in %s",
                             origin->input.debug_file, builds[side]->name);
        if (origin && origin->input.assemblies && !origin->used_assemblies &&
            !(other && other->used_assemblies))
            return error_set(error,
                             "--assemblies names the managed symbols of a binary or a bloaty "
                             "report, and %s has none",
                             builds[side]->name);
    }
    return true;
}

bool open_check_options(const struct open_request *request, const struct build *const builds[SIDES],
                        struct error *error)
{
    for (const struct rename *rename = request->renames; rename && rename->old_name; rename++)
        if (!rename->matched)
            return error_set(error, "--map %s=%s: no assembly is named %s", rename->old_name,
                             rename->new_name, rename->old_name);
    EACH_SIDE(side) {
        unsigned traits = builds[side] ? builds[side]->traits : ~0U;
        if (request->measure == MEASURE_VM && !(traits & BUILD_MEMORY_SIZES))
            return error_set(error,
                             "--vm needs a native binary or a bloaty report, and %s is neither",
                             builds[side]->name);
        if (request->measure == MEASURE_PACKED && !(traits & BUILD_DOWNLOAD))
            return error_set(
                error,
                "--measure packed needs a package, a whole archive or a folder of files, and %s "
                "is none of those",
                builds[side]->name);
        if (request->measure == MEASURE_MSTAT && !(traits & BUILD_MSTAT))
            return error_set(error, "--measure mstat needs an mstat, and %s is not one",
                             builds[side]->name);
    }
    return check_companions(request, builds, error);
}

bool open_text(const char *path, struct arena *arena, struct bytes *text, struct error *error)
{
    const struct file *file = file_open(path, arena, error);
    return file && stream_read_whole(file, arena, text, error) &&
           (encoding_decode(text, arena, error) || error_within(error, path));
}
