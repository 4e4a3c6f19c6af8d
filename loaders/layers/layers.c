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
#include "loaders/layers/other_slice.h"
#include "loaders/settings/inputs_layer.h"
#include "loaders/source/sources_layer.h"
#include "loaders/survey/survey.h"
#include "model/base/parallel.h"

/* The graph's file needs nothing of the build, so it is read while the layers before it are made.
 */
struct early_graph {
    const struct file *file; /* NULL unless a thread is reading it */
    struct progress *progress;
    pthread_t thread;
    struct graph *graph;
    struct error error;
};

static void *read_early_graph(void *argument)
{
    struct early_graph *early = argument;
    early->graph = graph_file_read(early->file, early->progress, &early->error);
    return NULL;
}

/* What graph_file_read gives for the file, whether or not that has been begun. */
static struct graph *take_graph(struct early_graph *early, const struct file *file,
                                struct error *error)
{
    if (!early->file)
        return graph_file_read(file, early->progress, error);
    pthread_join(early->thread, NULL);
    early->file = NULL;
    *error = early->error;
    return early->graph;
}

/* What a layer's maker is told: the build to add to, and how much of the layer to make. */
struct layer_task {
    struct build *build;
    const struct layer_request *part; /* NULL for the whole layer */
    struct early_graph *early;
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

static bool make_executable(const struct layer_task *task)
{
    struct build *build = task->build;
    struct error problem;
    if (executable_add(build, build->origin->binary, &problem))
        return !build->origin->processor || other_slice_add(build, task->error);
    if (build->origin->input.binary || build->origin->input.debug_file)
        return error_set(task->error, "%s", problem.message);
    build->binary_problem = arena_format(build->arena, "%s", problem.message);
    note_problem(build, problem.message);
    return true;
}

static bool make_twins(const struct layer_task *task)
{
    struct build *build = task->build;
    struct error problem;
    if (build->costs && !executable_add_twins(build, build->origin->binary, &problem))
        note_problem(build, problem.message);
    return true;
}

static bool has_logs(const struct build *build)
{
    return build->origin->map || build->origin->metadata_log;
}

static bool make_logs(const struct layer_task *task)
{
    struct build *build = task->build;
    const struct origin *origin = build->origin;
    struct error problem;
    if (origin->metadata_log && !logs_add_metadata(build, origin->metadata_log, &problem))
        note_problem(build, problem.message);
    if (origin->map && !logs_add_map(build, origin->map, &problem))
        note_problem(build, problem.message);
    /* The new parts get the nodes that they would have if the graph had come after them. */
    return !build->graph || binding_make(build, build->graph, task->error);
}

static bool has_files(const struct build *build)
{
    return build->file_count;
}

static bool make_contents(const struct layer_task *task)
{
    contents_open(task->build, task->part ? &task->part->files : NULL, task->progress);
    return true;
}

static bool has_copies(const struct build *build)
{
    return build->copies_note;
}

static bool make_copies(const struct layer_task *task)
{
    download_check_copies(task->build);
    return true;
}

static bool has_inputs(const struct build *build)
{
    return build->traits & (BUILD_MSTAT | BUILD_BUNDLE);
}

static bool make_inputs(const struct layer_task *task)
{
    struct error problem;
    if (!inputs_add(task->build, &problem))
        note_problem(task->build, problem.message);
    return true;
}

static bool make_survey(const struct layer_task *task)
{
    survey_add(task->build, task->progress);
    return true;
}

/* A bundle's files have not been opened yet, so this goes by their names. One with no ending may be
 * a single-file app. */
static bool may_have_il(const struct build *build)
{
    static const char *const names[] = {"*.dll",    "*.exe",  "*.wasm",    "*.webcil",
                                        "*.dll.so", "*.blob", "*.blob.so", "libassembly-store.so",
                                        NULL};
    const struct origin *origin = build->origin;
    for (uint32_t i = 0; i < origin->members.count; i++)
        if (bytes_match_any(file_name(origin->members.at[i]), names) ||
            !bytes_has(file_name(origin->members.at[i]), '.'))
            return true;
    return origin->modules && !(build->traits & BUILD_MSTAT);
}

static bool has_graph(const struct build *build)
{
    return build->origin->graphs[0] || may_have_il(build);
}

/* Uses the first graph that fits. If none does, the first one's problem is the one to tell. */
static bool make_graph(const struct layer_task *task)
{
    struct build *build = task->build;
    const struct origin *origin = build->origin;
    struct error problem;
    for (size_t i = 0; i < COUNT_OF(origin->graphs) && origin->graphs[i] && !build->graph; i++)
        if (!graph_attach(build, take_graph(task->early, origin->graphs[i], &problem), &problem) &&
            i == 0)
            build->graph_problem = arena_format(build->arena, "%s", problem.message);
    if (build->graph && build->graph_problem)
        note_problem(build, build->graph_problem);
    if (!origin->graphs[0])
        graph_attach_from_il(build, task->progress);
    return true;
}

static bool make_forward_edges(const struct layer_task *task)
{
    struct build *build = task->build;
    if (build->graph)
        build->graph = graph_with_targets(build->graph, build->arena);
    if (build->graph && build->graph->producer->no_savings && may_have_il(build))
        graph_attach_beside_log(build, task->progress);
    return true;
}

static bool make_inlined(const struct layer_task *task)
{
    struct build *build = task->build;
    if (!task->part)
        inlined_add(build, BYTES(""), task->progress);
    for (uint32_t i = 0; task->part && i < task->part->stems.count; i++) {
        struct bytes stem = arena_copy(build->arena, task->part->stems.at[i]);
        if (!build_has_inlined(build, stem)) {
            inlined_add(build, stem, task->progress);
            VECTOR_PUSH(build->inlined_stems, stem);
        }
    }
    return true;
}

static bool has_methods(const struct build *build)
{
    return !(build->traits & (BUILD_GRAPH_ONLY | BUILD_REPORT));
}

static bool make_sources(const struct layer_task *task)
{
    sources_add(task->build);
    return true;
}

static bool make_code(const struct layer_task *task)
{
    code_add(task->build);
    return true;
}

static const struct layer_maker {
    const char *activity;
    bool (*is_possible)(const struct build *build);
    bool (*make)(const struct layer_task *task);
} makers[LAYERS] = {
    [LAYER_EXECUTABLE] = {"loading executable", has_executable, make_executable},
    [LAYER_TWINS] = {"loading executable", has_executable, make_twins},
    [LAYER_LOGS] = {"loading logs", has_logs, make_logs},
    [LAYER_CONTENTS] = {"opening files", has_files, make_contents},
    [LAYER_COPIES] = {"opening files", has_copies, make_copies},
    [LAYER_INPUTS] = {"loading graph", has_inputs, make_inputs},
    [LAYER_SURVEY] = {"opening files", has_files, make_survey},
    [LAYER_SOURCES] = {"loading code", has_methods, make_sources},
    [LAYER_CODE] = {"loading code", has_methods, make_code},
    [LAYER_GRAPH] = {"loading graph", has_graph, make_graph},
    [LAYER_FORWARD_EDGES] = {"loading graph", has_graph, make_forward_edges},
    [LAYER_INLINED] = {"loading graph", has_graph, make_inlined},
};

unsigned layers_possible(const struct build *build)
{
    unsigned layers = 0;
    for (enum layer layer = NO_LAYER + 1; layer != LAYERS; layer++)
        layers |= makers[layer].is_possible(build) ? LAYER_BIT(layer) : 0;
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
    struct early_graph early = {.file = build->origin->graphs[0], .progress = progress};
    if (!early.file || !(wanted & LAYER_BIT(LAYER_GRAPH)) ||
        !(wanted & LAYER_BIT(LAYER_EXECUTABLE)) ||
        !parallel_start(&early.thread, read_early_graph, &early))
        early.file = NULL;
    bool is_made = true;
    for (enum layer layer = NO_LAYER + 1; is_made && layer != LAYERS; layer++) {
        if (!(wanted & LAYER_BIT(layer)))
            continue;
        unsigned whole = request->layers & LAYER_BIT(layer);
        struct layer_task task = {.build = build,
                                  .part = whole ? NULL : request,
                                  .early = &early,
                                  .progress = progress,
                                  .error = error};
        build->layers |= whole;
        build->layer_in_making = layer;
        is_made = makers[layer].make(&task) && !progress_cancelled(progress);
    }
    if (early.file)
        graph_free(take_graph(&early, NULL, &(struct error){{0}}));
    return is_made;
}

const char *layers_activity(unsigned layers)
{
    for (enum layer layer = LAYERS - 1; layer > NO_LAYER; layer--)
        if (layers & LAYER_BIT(layer))
            return makers[layer].activity;
    return "working";
}
