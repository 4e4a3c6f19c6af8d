#include "loaders/layers/layers.h"

#include "loaders/code/code_layer.h"
#include "loaders/graph/attach.h"
#include "loaders/graph/binding.h"
#include "loaders/graph/inlined.h"
#include "loaders/input/origin.h"
#include "loaders/layers/contents.h"
#include "loaders/layers/download.h"
#include "loaders/layers/executable.h"
#include "loaders/layers/logs.h"
#include "loaders/settings/inputs_layer.h"
#include "loaders/source/sources_layer.h"

struct making {
    struct build *build;
    const struct layer_request *part; /* NULL for the whole layer */
    struct progress *progress;
    struct error *error;
};

static void note_problem(struct build *build, const char *problem)
{
    build_note_loss(build, "Not used: %s.", problem);
}

static bool has_executable(const struct build *build)
{
    return build->origin->binary;
}

static bool make_executable(const struct making *making)
{
    struct build *build = making->build;
    struct error problem;
    if (executable_add(build, build->origin->binary, &problem))
        return true;
    if (build->origin->input.binary || build->origin->input.debug_file)
        return error_set(making->error, "%s", problem.message);
    build->binary_problem = arena_format(build->arena, "%s", problem.message);
    note_problem(build, problem.message);
    return true;
}

static bool make_twins(const struct making *making)
{
    struct build *build = making->build;
    struct error problem;
    if (build->costs && !executable_add_twins(build, build->origin->binary, &problem))
        note_problem(build, problem.message);
    return true;
}

static bool has_logs(const struct build *build)
{
    return build->origin->map || build->origin->metadata_log;
}

static bool make_logs(const struct making *making)
{
    struct build *build = making->build;
    const struct origin *origin = build->origin;
    struct error problem;
    if (origin->metadata_log && !logs_add_metadata(build, origin->metadata_log, &problem))
        note_problem(build, problem.message);
    if (origin->map && !logs_add_map(build, origin->map, &problem))
        note_problem(build, problem.message);
    /* The new parts get the nodes that they would have if the graph had come after them. */
    return !build->graph || binding_make(build, build->graph, making->error);
}

static bool has_files(const struct build *build)
{
    return build->file_count;
}

static bool make_contents(const struct making *making)
{
    contents_open(making->build, making->part ? &making->part->files : NULL, making->progress);
    return true;
}

static bool has_copies(const struct build *build)
{
    return build->copies_note;
}

static bool make_copies(const struct making *making)
{
    download_check_copies(making->build);
    return true;
}

static bool is_mstat(const struct build *build)
{
    return build->traits & BUILD_MSTAT;
}

static bool make_inputs(const struct making *making)
{
    struct error problem;
    if (!inputs_add(making->build, &problem))
        note_problem(making->build, problem.message);
    return true;
}

static bool has_graph(const struct build *build)
{
    return build->origin->graphs[0];
}

/* Uses the first graph that fits. If none does, the first one's problem is the one to tell. */
static bool make_graph(const struct making *making)
{
    struct build *build = making->build;
    const struct origin *origin = build->origin;
    struct error problem;
    for (size_t i = 0; i < COUNT_OF(origin->graphs) && origin->graphs[i] && !build->graph; i++)
        if (!graph_attach(build, origin->graphs[i], making->progress, &problem) && i == 0)
            build->graph_problem = arena_format(build->arena, "%s", problem.message);
    if (build->graph && build->graph_problem)
        note_problem(build, build->graph_problem);
    return true;
}

static bool make_forward_edges(const struct making *making)
{
    struct build *build = making->build;
    if (build->graph)
        build->graph = graph_with_targets(build->graph, build->arena);
    return true;
}

static bool make_inlined(const struct making *making)
{
    struct build *build = making->build;
    if (!making->part)
        inlined_add(build, BYTES(""), making->progress);
    for (uint32_t i = 0; making->part && i < making->part->stems.count; i++) {
        struct bytes stem = arena_copy(build->arena, making->part->stems.at[i]);
        if (!build_has_inlined(build, stem)) {
            inlined_add(build, stem, making->progress);
            VECTOR_PUSH(build->inlined_stems, stem);
        }
    }
    return true;
}

static bool has_methods(const struct build *build)
{
    return !(build->traits & (BUILD_GRAPH_ONLY | BUILD_REPORT));
}

static bool make_sources(const struct making *making)
{
    sources_add(making->build);
    return true;
}

static bool make_code(const struct making *making)
{
    code_add(making->build);
    return true;
}

static const struct layer_maker {
    enum layer layer;
    const char *activity;
    bool (*is_possible)(const struct build *build);
    bool (*make)(const struct making *making);
} makers[] = {
    {.layer = LAYER_EXECUTABLE,
     .activity = "loading executable",
     .is_possible = has_executable,
     .make = make_executable},
    {.layer = LAYER_TWINS,
     .activity = "loading executable",
     .is_possible = has_executable,
     .make = make_twins},
    {.layer = LAYER_LOGS, .activity = "loading logs", .is_possible = has_logs, .make = make_logs},
    {.layer = LAYER_CONTENTS,
     .activity = "opening files",
     .is_possible = has_files,
     .make = make_contents},
    {.layer = LAYER_COPIES,
     .activity = "opening files",
     .is_possible = has_copies,
     .make = make_copies},
    {.layer = LAYER_INPUTS,
     .activity = "loading graph",
     .is_possible = is_mstat,
     .make = make_inputs},
    {.layer = LAYER_SOURCES,
     .activity = "loading code",
     .is_possible = has_methods,
     .make = make_sources},
    {.layer = LAYER_CODE,
     .activity = "loading code",
     .is_possible = has_methods,
     .make = make_code},
    {.layer = LAYER_GRAPH,
     .activity = "loading graph",
     .is_possible = has_graph,
     .make = make_graph},
    {.layer = LAYER_FORWARD_EDGES,
     .activity = "loading graph",
     .is_possible = has_graph,
     .make = make_forward_edges},
    {.layer = LAYER_INLINED,
     .activity = "loading graph",
     .is_possible = has_graph,
     .make = make_inlined},
};

unsigned layers_possible(const struct build *build)
{
    unsigned layers = 0;
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        layers |= makers[i].is_possible(build) ? makers[i].layer : 0;
    return layers;
}

bool layers_make(const struct build **shared, const struct layer_request *request,
                 struct progress *progress, struct error *error)
{
    unsigned wanted = build_lacks(*shared, layer_request_touches(request));
    if (!wanted)
        return true;
    struct build *build = build_extend(*shared);
    *shared = build;
    build->origin =
        arena_hold(build->arena, free, memory_copy(build->origin, 1, sizeof *build->origin));
    for (const struct layer_maker *maker = makers; maker < makers + COUNT_OF(makers); maker++) {
        if (!(wanted & maker->layer))
            continue;
        struct making making = {.build = build,
                                .part = request->layers & maker->layer ? NULL : request,
                                .progress = progress,
                                .error = error};
        build->layers |= request->layers & maker->layer;
        build->layer_in_making = (uint8_t)maker->layer;
        if (!maker->make(&making) || progress_cancelled(progress))
            return false;
    }
    return true;
}

const char *layers_activity(unsigned layers)
{
    const char *activity = "working";
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        activity = layers & makers[i].layer ? makers[i].activity : activity;
    return activity;
}
