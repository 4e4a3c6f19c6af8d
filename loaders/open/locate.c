#include "loaders/open/locate.h"

#include "loaders/formats/loader.h"
#include "loaders/open/companions.h"
#include "loaders/open/universal_app.h"

const char *const project_names[] = {"*.csproj", "*.fsproj", "*.vbproj", NULL};
static const char *const mstat_names[] = {"*.mstat", "*.mstat.gz", "*.mstat.zst", NULL};

static bool has_mstat(const struct target *target)
{
    for (uint32_t i = 0; i < target->files.count; i++)
        if (bytes_match_any(target_relative(target, i), mstat_names))
            return true;
    return false;
}

/* Taking two folders for two builds drops all else, which is right only if that is notes about
 * them, or if they are Native AOT builds and the whole could not be opened anyway. */
static bool are_two_builds(const struct target *whole, const struct target halves[SIDES])
{
    static const char *const notes[] = {"*.md", "*.txt", "*.log", "README*", ".*", NULL};
    uint32_t explained = halves[BEFORE].files.count + halves[AFTER].files.count;
    for (uint32_t i = 0; i < whole->files.count; i++)
        explained += !bytes_has(target_relative(whole, i), '/') &&
                     bytes_match_any(target_relative(whole, i), notes);
    return explained == whole->files.count ||
           (has_mstat(&halves[BEFORE]) && has_mstat(&halves[AFTER]));
}

bool locate_pair(struct arena *arena, struct target targets[SIDES])
{
    static const char *const names[][SIDES] = {
        {"before/", "after/"}, {"baseline/", "test/"}, {"old/", "new/"}};
    struct target whole = targets[AFTER];
    do {
        for (size_t i = 0; !whole.file && i < COUNT_OF(names); i++) {
            struct target halves[SIDES] = {whole, whole};
            if (!target_enter_folder(&halves[BEFORE], bytes_of(names[i][BEFORE])) ||
                !target_enter_folder(&halves[AFTER], bytes_of(names[i][AFTER])) ||
                !are_two_builds(&whole, halves))
                continue;
            EACH_SIDE(side) {
                targets[side] = halves[side];
                targets[side].name = arena_format(arena, "%s/%.*s", whole.name,
                                                  (int)strlen(names[i][side]) - 1, names[i][side]);
            }
            return true;
        }
    } while (target_enter_sole_folder(&whole));
    return false;
}

/* The name of the project or solution file at the top, or nothing. */
static struct bytes project_of(const struct target *target)
{
    static const char *const solutions[] = {"*.sln", "*.slnx", NULL};
    struct target inner = *target;
    while (target_enter_sole_folder(&inner))
        continue;
    for (uint32_t i = 0; i < inner.files.count; i++)
        if (!bytes_has(target_relative(&inner, i), '/') &&
            (bytes_match_any(target_relative(&inner, i), project_names) ||
             bytes_match_any(target_relative(&inner, i), solutions)))
            return target_relative(&inner, i);
    return BYTES("");
}

bool locate_is_below(struct bytes path, const char *folder)
{
    while (bytes_has(path, '/'))
        if (bytes_is(bytes_split(&path, '/'), folder))
            return true;
    return false;
}

/* Lists the target's mstats. If `folder` is given, such as "obj", they must be below one so named.
 */
static file_list find_mstats(const struct target *target, const char *folder, struct arena *arena)
{
    file_list found = {arena_zeroed(arena, target->files.count, sizeof(struct file *)), 0};
    for (uint32_t i = 0; i < target->files.count; i++) {
        struct bytes path = target_relative(target, i);
        const struct file *file =
            bytes_match_any(path, mstat_names) ? file_follow(target->files.at[i], arena) : NULL;
        if (file && (!folder || locate_is_below(path, folder)))
            found.at[found.count++] = file;
    }
    return found;
}

/* UseArtifactsOutput moves a project's obj/ to artifacts/obj/NAME, in a folder further up. */
static file_list find_in_artifacts(const struct target *target, struct bytes project,
                                   struct arena *arena)
{
    struct error ignored;
    struct bytes name = bytes_take(project, bytes_last_index(project, '.'));
    struct bytes folder = bytes_of(file_whole_path(target->files.at[0], arena));
    folder.size -=
        target_relative(target, 0).size < folder.size ? target_relative(target, 0).size : 0;
    while (!target->files.at[0]->container && bytes_strip_suffix(&folder, "/")) {
        folder.size -= bytes_after_last(folder, '/').size;
        struct target artifacts;
        if (folder.size && target_open(arena_format(arena, "%.*sartifacts/obj/%.*s",
                                                    BYTES_PRINT(folder), BYTES_PRINT(name)),
                                       arena, &artifacts, &ignored))
            return find_mstats(&artifacts, NULL, arena);
    }
    return (file_list){0};
}

/* A project's own report is the compiler's, or else a published copy. Any other, such as a baseline
 * that is kept with the source, is of some other build. */
static file_list find_projects_mstats(const struct target *target, struct bytes project,
                                      struct arena *arena)
{
    file_list found = find_mstats(target, "obj", arena);
    if (found.count == 0)
        found = find_in_artifacts(target, project, arena);
    return found.count ? found : find_mstats(target, "bin", arena);
}

/* The folders that the trimmer has written. Android's has a second copy within it. */
static file_list find_trimmed(const struct target *target, struct arena *arena)
{
    file_list found = {arena_zeroed(arena, target->files.count, sizeof(struct file *)), 0};
    for (uint32_t i = 0; i < target->files.count; i++) {
        struct bytes folder = file_folder(target->files.at[i]);
        if (!bytes_strip_suffix(&folder, "/") || !bytes_has_suffix(folder, "/linked") ||
            !locate_is_below(target_relative(target, i), "obj") ||
            !bytes_has_suffix(file_name(target->files.at[i]), ".dll") ||
            (found.count && bytes_is(folder, found.at[found.count - 1]->path)))
            continue;
        struct file *linked = arena_zeroed(arena, 1, sizeof *linked);
        linked->path = arena_copy(arena, folder).at;
        found.at[found.count++] = linked;
    }
    return found;
}

/* The trimmer's own notes are no part of the app. */
static bool enter_trimmed(struct target *target, const struct file *linked, struct arena *arena)
{
    target_enter_folder(
        target, bytes_skip(bytes_of(arena_format(arena, "%s/", linked->path)), target->root_size));
    file_list kept = {arena_zeroed(arena, target->files.count, sizeof(struct file *)), 0};
    for (uint32_t i = 0; i < target->files.count; i++)
        if (!bytes_has_prefix(target_relative(target, i), "shrunk/") &&
            (bytes_has_suffix(target_relative(target, i), ".dll") ||
             companions_is_trimmer_log(target->files.at[i])))
            kept.at[kept.count++] = target->files.at[i];
    target->files = kept;
    return true;
}

static bool list_choices(const struct target *target, file_list mstats, struct choices *choices,
                         struct error *error)
{
    struct text list = {0};
    for (uint32_t i = 0; i < mstats.count; i++) {
        text_format(&list, "\n  %s", mstats.at[i]->path);
        if (choices && strcmp(target->name, "standard input") != 0) {
            const char *path = arena_copy(&choices->arena, bytes_of(mstats.at[i]->path)).at;
            VECTOR_PUSH(choices->paths, path);
        }
    }
    error_format(error, "%s holds %u builds; give one of them:%s", target->name, mstats.count,
                 text_string(&list));
    text_free(&list);
    return false;
}

bool locate_build(struct target *target, struct arena *arena, struct choices *choices,
                  struct error *error)
{
    if (target->file || target->binary)
        return true;
    struct bytes project = project_of(target);
    file_list mstats = project.size ? find_projects_mstats(target, project, arena)
                                    : find_mstats(target, NULL, arena);
    universal_app_drop_others(&mstats, arena);
    if (mstats.count > 1)
        return list_choices(target, mstats, choices, error);
    if (mstats.count == 1)
        return target_enter_file(mstats.at[0], arena, target, error);
    file_list trimmed = project.size ? find_trimmed(target, arena) : (file_list){0};
    if (trimmed.count)
        return trimmed.count == 1 ? enter_trimmed(target, trimmed.at[0], arena)
                                  : list_choices(target, trimmed, choices, error);
    if (project.size)
        return error_set(
            error,
            "%s: the project has no .mstat or trimmed output under obj/. To have whybig "
            "publish it, add --since main for what changed, or --try for advice. Or "
            "set <IlcGenerateMstatFile>true</IlcGenerateMstatFile>, and run "
            "'dotnet publish'",
            target->name);
    if (target->files.count == 0)
        return error_set(error, "%s has no files in it", target->name);
    struct target sole = *target;
    struct error ignored;
    if (target->files.count == 1 && !target->files.at[0]->link &&
        target_enter_file(target->files.at[0], arena, &sole, &ignored)) {
        const struct loader *loader = sole.file ? loader_find(sole.file, &ignored) : NULL;
        if (loader ? !loader->in_bundles : sole.binary && sole.format->opens_in_bundles)
            *target = sole;
    }
    return true;
}

static uint32_t count_shared_paths(const struct target *before, const struct target *after)
{
    uint32_t shared = 0;
    for (uint32_t b = 0, a = 0; b < before->files.count && a < after->files.count;) {
        int order = bytes_compare(target_relative(before, b), target_relative(after, a));
        shared += order == 0;
        b += order <= 0;
        a += order >= 0;
    }
    return shared;
}

void locate_align(struct target *before, struct target *after)
{
    enum { MOST_WRAPPERS = 8 };
    if (after->binary || (before && before->binary))
        return;
    if (!before || before->file || after->file) {
        while (target_enter_sole_folder(after))
            continue;
        return;
    }
    struct target old = *before;
    const struct target outermost = *after;
    uint32_t best = 0;
    for (unsigned b = 0; b < MOST_WRAPPERS && (b == 0 || target_enter_sole_folder(&old)); b++) {
        struct target new = outermost;
        for (unsigned a = 0; a < MOST_WRAPPERS && (a == 0 || target_enter_sole_folder(&new)); a++) {
            uint32_t shared = count_shared_paths(&old, &new);
            if (shared >= best) {
                best = shared;
                *before = old;
                *after = new;
            }
        }
    }
}
