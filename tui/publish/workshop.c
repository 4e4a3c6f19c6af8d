/* Each copy is WORK/NNN/ROOT, where ROOT has the name of the user's root. */
#include "tui/publish/workshop.h"

#include "model/base/hash.h"
#include "tui/publish/copies.h"
#include "tui/publish/disk.h"
#include "tui/publish/dotnet.h"
#include "tui/session/session.h"
#include "tui/system/process.h"

#include <unistd.h>

bool workshop_open(struct workshop *workshop, const char *path, const char *const *arguments,
                   bool needs_git, struct error *error)
{
    struct errand errand = {.arena = &workshop->arena, .error = error};
    workshop->arguments = arguments;
    process_defer_signals();
    return project_find(path, needs_git, &workshop->project, errand) &&
           dotnet_identify(&workshop->project, arguments, &workshop->identity, errand) &&
           cache_open(&workshop->cache, &workshop->arena, error);
}

void workshop_close(struct workshop *workshop)
{
    cache_close(&workshop->cache);
}

/* All have paths of one length, in case a tool writes one into the build. The SDK takes a comma or
 * a semicolon in the path of its output for the end of that path. */
static struct publish plan_copy(struct workshop *workshop, struct arena *arena)
{
    const struct project *project = &workshop->project;
    const char *name = bytes_after_last(bytes_of(project->root), '/').at;
    return (struct publish){.project = project,
                            .copy = arena_format(arena, "%s/%03u/%s", workshop->cache.work,
                                                 ++workshop->copy_count,
                                                 !*name || strpbrk(name, ",;") ? "source" : name),
                            .file = project->file,
                            .arguments = workshop->arguments};
}

/* The copy that a path is in; nothing if it is in none. */
static struct bytes copy_of(const struct workshop *workshop, const char *path)
{
    struct bytes rest = bytes_of(path);
    if (!bytes_strip_prefix(&rest, workshop->cache.work) || !bytes_strip_prefix(&rest, "/"))
        return (struct bytes){0};
    bytes_split(&rest, '/');
    return (struct bytes){path, (size_t)(rest.at - path) + bytes_index(rest, '/')};
}

void workshop_discard(const struct workshop *workshop, const char *build)
{
    struct arena arena = {0};
    struct bytes copy = copy_of(workshop, build);
    if (copy.size)
        disk_remove(arena_copy(&arena, file_parent(copy)).at);
    arena_free(&arena);
}

const char *workshop_original(const struct workshop *workshop, const char *path,
                              struct arena *arena)
{
    size_t size = copy_of(workshop, path).size;
    return size ? arena_format(arena, "%s%s", workshop->project.root, path + size) : path;
}

const char *workshop_publish_tree(struct workshop *workshop, struct errand errand)
{
    const struct project *project = &workshop->project;
    struct publish publish = plan_copy(workshop, errand.arena);
    const char *own = arena_format(errand.arena, "%s/%s", publish.copy, project->file);
    /* The project itself may be one that git ignores. */
    bool is_copied =
        copies_make_of_tree(project->root, project->is_in_git, workshop->cache.folder, publish.copy,
                            errand) &&
        (access(own, F_OK) == 0 ||
         error_set(errand.error, "git ignores %s, so it is in no copy", project->file));
    const char *build = is_copied ? dotnet_publish(publish, errand) : NULL;
    if (!build)
        workshop_discard(workshop, publish.copy);
    return build;
}

static uint64_t key_of(const struct workshop *workshop, const char *commit)
{
    return hash_join(workshop->identity, hash_bytes(bytes_of(commit)));
}

static const char *pack_path(const struct workshop *workshop, const char *commit,
                             struct arena *arena)
{
    return arena_format(arena, "%s/%.12s.tar.zst", workshop->cache.work, commit);
}

const char *workshop_find_commit(struct workshop *workshop, const char *commit,
                                 struct errand errand)
{
    const char *pack = pack_path(workshop, commit, errand.arena);
    return cache_fetch(&workshop->cache, key_of(workshop, commit), pack) ? pack : NULL;
}

/* A project that has moved since is found by its name. */
static bool find_project_in_copy(struct publish *publish, struct errand errand)
{
    struct bytes name = bytes_after_last(bytes_of(publish->file), '/');
    path_list files = {0};
    const char *found = NULL;
    uint32_t count = 0;
    if (access(arena_format(errand.arena, "%s/%s", publish->copy, publish->file), F_OK) == 0)
        return true;
    project_list_files(publish->copy, true, &files, errand);
    for (uint32_t i = 0; i < files.count; i++) {
        if (bytes_equal(bytes_after_last(bytes_of(files.at[i]), '/'), name)) {
            found = files.at[i];
            count++;
        }
    }
    free((void *)files.at);
    if (count != 1)
        return error_set(errand.error, "it has no %s", publish->file);
    publish->file = found;
    return true;
}

static bool write_pack(const char *build, const char *path, struct errand errand)
{
    struct open_request request = {.inputs[AFTER].path = build, .single = true};
    struct session session;
    struct text packed = {0};
    bool is_written = session_open(&session, &request, NULL, errand.progress, errand.error) &&
                      session_pack(&session, &packed, errand.progress, errand.error) &&
                      disk_write(path, text_bytes(&packed), errand.error);
    session_free(&session);
    text_free(&packed);
    memory_give_back();
    return is_written;
}

const char *workshop_publish_commit(struct workshop *workshop, const char *commit,
                                    struct errand errand)
{
    struct publish publish = plan_copy(workshop, errand.arena);
    const char *pack = pack_path(workshop, commit, errand.arena);
    const char *build =
        copies_make_of_commit(workshop->project.root, commit, publish.copy, errand) &&
                find_project_in_copy(&publish, errand)
            ? dotnet_publish(publish, errand)
            : NULL;
    bool is_packed = build && write_pack(build, pack, errand) && !errand_is_stopped(errand);
    if (is_packed)
        cache_store(&workshop->cache, key_of(workshop, commit), pack);
    workshop_discard(workshop, publish.copy);
    return is_packed ? pack : NULL;
}

bool workshop_try(struct workshop *workshop, const char *build, const char *settings,
                  int64_t sizes[SIDES], struct errand errand)
{
    struct publish publish = plan_copy(workshop, errand.arena);
    publish.settings = settings;
    const char *source = arena_copy(errand.arena, copy_of(workshop, build)).at;
    bool is_in_git = access(arena_format(errand.arena, "%s/.git", source), F_OK) == 0;
    const char *tried = copies_make_of_tree(source, is_in_git, NULL, publish.copy, errand)
                            ? dotnet_publish(publish, errand)
                            : NULL;
    bool is_measured = tried &&
                       session_measure(build, MEASURE_FILE, &sizes[BEFORE], errand.error) &&
                       session_measure(tried, MEASURE_FILE, &sizes[AFTER], errand.error);
    workshop_discard(workshop, publish.copy);
    return is_measured;
}
