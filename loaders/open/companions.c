#include "loaders/open/companions.h"

#include "loaders/bytes/files_read.h"
#include "loaders/containers/pack_record.h"
#include "loaders/open/project_paths.h"
#include "loaders/open/universal_app.h"
#include "loaders/settings/input_list.h"

const struct companion companions[COMPANIONS] = {
    {.field = offsetof(struct origin, arguments),
     .ending = ".ilc.rsp",
     .write_what_is_read = arguments_write_what_is_read},
    {.field = offsetof(struct origin, assets), .write_what_is_read = assets_write_what_is_read},
    {.field = offsetof(struct origin, metadata_log), .ending = ".metadata.csv"},
    {.field = offsetof(struct origin, map), .ending = ".map.xml"},
};

bool companions_is_trimmer_log(const struct file *file)
{
    return bytes_has_prefix(file_name(file), "linker-dependencies.");
}

/* A pack has a graph in a form of its own. */
static const struct file *find_graph(struct build *build, struct bytes stem, const char *kind)
{
    const struct file *found = NULL;
    for (const char *const *form = (const char *const[]){"dgml.xml", "graph", NULL};
         !found && *form; form++)
        found =
            companion_find_beside(build->origin->file, stem,
                                  arena_format(build->arena, ".%s.%s", kind, *form), build->arena);
    return found;
}

static void find_for_mstat(struct build *build)
{
    struct origin *origin = build->origin;
    struct bytes stem = bytes_of(origin->file->path);
    struct bytes name = file_name(origin->file);
    stem.size -= name.size - bytes_find(name, BYTES(".mstat"));
    bool has_stem = stem.size < strlen(origin->file->path);
    const struct file *scan = find_graph(build, stem, "scan");
    const struct file *codegen = find_graph(build, stem, "codegen");
    origin->graphs[0] = scan ? scan : codegen;
    origin->graphs[1] = scan ? codegen : NULL;
    struct bytes program = mstat_program_name(origin->file);
    origin->binary = program.size ? executable_find(origin->file, program, build->arena) : NULL;
    if (!origin->binary && !origin->input.binary &&
        executable_is_unexpected(origin->file, program, build->arena))
        build->traits |= BUILD_LONE_MSTAT;
    for (const struct companion *each = companions; each < companions + COMPANIONS; each++)
        *companion_file(origin, each) =
            each->ending ? companion_find_beside(origin->file, stem, each->ending, build->arena)
                         : assets_find(origin->file, build->arena);
    name = has_stem ? program : BYTES("APP");
    build->graph_problem = arena_format(
        build->arena,
        "%s has no dependency graph: looked for %.*s.scan.dgml.xml and %.*s.codegen.dgml.xml "
        "beside the mstat; publish with <IlcGenerateDgmlFile>true</IlcGenerateDgmlFile>, or give "
        "--graph",
        build->name, BYTES_PRINT(name), BYTES_PRINT(name));
}

/* Prefers the trimmer's DGML log to its XML one, since only that gives reasons. */
static const struct file *find_trimmer_log(file_list files)
{
    const struct file *found = NULL;
    for (uint32_t i = 0; i < files.count; i++)
        if (companions_is_trimmer_log(files.at[i]) &&
            (!found || bytes_contain(file_name(files.at[i]), ".dgml")))
            found = files.at[i];
    return found;
}

static void find_for_il(struct build *build, const struct target *target)
{
    struct origin *origin = build->origin;
    origin->graphs[0] = find_trimmer_log(
        target->file ? container_neighbours(target->file, build->arena) : target->files);
    build->graph_problem = arena_format(build->arena,
                                        "%s has no dependency graph: it has no .NET assembly to "
                                        "read one from, and no trimmer's log. "
                                        "For Native AOT, open the .mstat",
                                        build->name);
}

/* A pack has no trace of a companion that was missing or stale, but in its record. */
static void recall_from_pack(struct build *build, const struct pack_record *record)
{
    build->traits &= ~(unsigned)BUILD_LONE_MSTAT;
    build->traits |=
        (record->is_lone_mstat && !build->origin->input.binary ? BUILD_LONE_MSTAT : 0) |
        (record->is_partly_read ? BUILD_PARTLY_READ : 0) |
        (record->version == 1 ? BUILD_OLD_PACK : 0);
    if (!build->origin->input.binary)
        build->binary_problem = record->binary_problem;
    if (record->graph_problem)
        build->graph_problem = record->graph_problem;
    for (uint32_t i = 0; i < record->loss_count; i++)
        build_note_loss(build, "%s", record->losses[i]);
}

/* A named companion may be a folder or archive that holds it. */
static bool open_named(const char *path, const char *suffix, struct build *build,
                       const struct file **file, struct error *error)
{
    struct target target;
    if (!path)
        return true;
    if (!target_open(path, build->arena, &target, error))
        return false;
    *file = target.file;
    for (uint32_t i = 0; !*file && i < target.files.count; i++)
        if (target.files.count == 1 ||
            (suffix && (bytes_contain(target_relative(&target, i), suffix) ||
                        companions_is_trimmer_log(target.files.at[i]))))
            *file = target.files.at[i];
    return *file || error_set(error, "%s is a folder; give the file itself", path);
}

bool companions_find(struct build *build, const struct target *target, struct error *error)
{
    struct origin *origin = build->origin;
    if (origin->input.binary && !(build->traits & BUILD_MSTAT))
        return error_set(error, "--binary goes with an mstat, and %s is not one", build->name);
    if (build->traits & BUILD_GRAPH_ONLY)
        return !origin->input.graph ||
               error_set(error, "--graph goes with sizes, and %s is a graph already", build->name);
    if (build->traits & BUILD_MSTAT)
        find_for_mstat(build);
    else
        find_for_il(build, target);
    const struct file *first = target->file          ? file_as_stored(target->file)
                               : target->files.count ? target->files.at[0]
                                                     : NULL;
    if (first && first->pack)
        recall_from_pack(build, first->pack);
    if (origin->input.graph)
        origin->graphs[1] = NULL;
    bool found = open_named(origin->input.graph, ".scan.", build, &origin->graphs[0], error) &&
                 open_named(origin->input.binary, NULL, build, &origin->binary, error);
    if (found && build->traits & BUILD_MSTAT)
        universal_app_find(origin, build->arena);
    if (origin->graphs[0]) {
        build->graph_problem = NULL;
        files_read_add(origin->graphs[0]);
    }
    return found;
}
