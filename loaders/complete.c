/* The part of open.h that adds to a build after its first screen. */
#include "loaders/open.h"

#include "loaders/bundle.h"
#include "loaders/dotnet/logs.h"
#include "loaders/graph/attach.h"
#include "loaders/graph/inlined.h"
#include "loaders/native/account.h"
#include "loaders/origin.h"

#include <sys/stat.h>

unsigned open_pending(const struct build *build, unsigned wants)
{
    const struct origin *origin = build->origin;
    unsigned possible =
        (origin->binary ? WANT_BINARY : 0) | (origin->map || origin->metadata_log ? WANT_LOGS : 0) |
        (origin->graphs[0] ? WANT_GRAPH : 0) | (origin->members.count ? WANT_FILES : 0);
    return wants & possible & ~origin->done;
}

static void note_problem(struct build *build, const char *problem)
{
    build_note(build, arena_format(build->arena, "Not used: %s.", problem));
}

/* Uses the first graph that fits. If none does, the first one's problem is the one to tell. */
static void attach_graph(struct build *build, unsigned wants, struct progress *progress)
{
    const struct origin *origin = build->origin;
    struct error problem;
    bundle_open_assemblies(build, progress);
    for (size_t i = 0; i < COUNT_OF(origin->graphs) && origin->graphs[i] && !build->graph; i++)
        if (!graph_attach(build, origin->graphs[i], wants & WANT_TARGETS, progress, &problem) &&
            i == 0)
            build->graph_problem = arena_format(build->arena, "%s", problem.message);
    if (build->graph && build->graph_problem)
        note_problem(build, build->graph_problem);
}

bool open_complete(struct build *build, unsigned wants, struct progress *progress,
                   struct error *error)
{
    struct origin *origin = build->origin;
    unsigned pending = open_pending(build, wants);
    struct error problem;
    origin->done |= pending;
    if (pending & WANT_BINARY && !account_binary(build, origin->binary, &problem)) {
        if (origin->input.binary)
            return error_set(error, "%s", problem.message);
        build->binary_problem = arena_format(build->arena, "%s", problem.message);
        note_problem(build, problem.message);
    }
    if (pending & WANT_LOGS && origin->metadata_log &&
        !logs_add_metadata(build, origin->metadata_log, &problem))
        note_problem(build, problem.message);
    if (pending & WANT_LOGS && origin->map && !logs_add_map(build, origin->map, &problem))
        note_problem(build, problem.message);
    if (pending & WANT_FILES) {
        bundle_open_all(build, progress);
        graph_attach_symbols(build);
    }
    if (pending & WANT_GRAPH)
        attach_graph(build, wants, progress);
    return true;
}

void open_inlined(struct build *build, struct bytes needle, struct progress *progress)
{
    inlined_add(build, needle, progress);
}

void open_files(struct build *build, const struct map *path_keys)
{
    for (item_id item = 0; item < build->origin->members.count; item++)
        if (map_get(path_keys, build_path_identity(build, build_item(build, item)->entity).key) !=
            MAP_NONE)
            bundle_open(build, item);
    graph_attach_symbols(build);
}

static bool is_on_disk_at(const struct file *file, const struct stat *status)
{
    while (file && file->container)
        file = file->container;
    return file && file->stamp.device == (uint64_t)status->st_dev &&
           file->stamp.inode == status->st_ino;
}

bool open_reads(const struct build *build, const char *path)
{
    const struct origin *origin = build->origin;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    const struct file *const files[] = {origin->file,   origin->graphs[0], origin->graphs[1],
                                        origin->binary, origin->map,       origin->metadata_log};
    bool reads = false;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        reads |= is_on_disk_at(files[i], &status);
    for (uint32_t i = 0; i < origin->members.count; i++)
        reads |= is_on_disk_at(origin->members.at[i], &status);
    for (const struct file_note *note = origin->consulted; note; note = note->next)
        reads |= is_on_disk_at(note->file, &status);
    return reads;
}
