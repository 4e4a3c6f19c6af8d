#include "loaders/locate.h"

#include "loaders/loader.h"
#include "loaders/source/archive.h"
#include "loaders/source/folder.h"
#include "model/base/limits.h"

#include <sys/stat.h>

/* Makes the target the files below `folder`, which ends in a slash. They are together, as sorted.
 */
static bool narrow(struct target *target, struct bytes folder)
{
    uint32_t first = 0;
    while (first < target->files.count && !bytes_begin_with(target_relative(target, first), folder))
        first++;
    uint32_t end = first;
    while (end < target->files.count && bytes_begin_with(target_relative(target, end), folder))
        end++;
    if (first == end)
        return false;
    target->files = (file_list){target->files.at + first, end - first};
    target->root_size += folder.size;
    return true;
}

/* Opens a file as a folder if it is an archive, and so on while that holds only another. */
static bool enter_file(const struct file *file, struct arena *arena, struct target *target,
                       struct error *error)
{
    for (unsigned depth = 0;; depth++) {
        bool is_archive = false;
        const struct file *plain = archive_unwrap(file, arena, &is_archive, error);
        if (!plain)
            return false;
        if (!is_archive) {
            target->file = depth ? NULL : plain;
            return true;
        }
        if (depth == LIMIT_ARCHIVE_DEPTH)
            return error_set(error, "%s: archives are nested more than %d deep; unpack it",
                             file->path, LIMIT_ARCHIVE_DEPTH);
        if (!archive_list(plain, arena, &target->files, error))
            return false;
        target->file = NULL;
        target->root_size = strlen(plain->path) + 1;
        if (target->files.count != 1 || target->files.at[0]->link)
            return true;
        file = target->files.at[0];
    }
}

/* The length of the part of `path` that is a file on disk, if the rest goes on inside it. */
static size_t archive_prefix(const char *path, struct arena *arena)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return 0;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *prefix = arena_copy(arena, (struct bytes){path, (size_t)(slash - path)}).at;
        if (stat(prefix, &status) == 0 && S_ISREG(status.st_mode))
            return (size_t)(slash - path);
    }
    return 0;
}

static bool enter_member(const char *path, struct arena *arena, struct target *target,
                         struct error *error)
{
    for (uint32_t i = 0; !target->file && i < target->files.count; i++)
        if (strcmp(target->files.at[i]->path, path) == 0)
            return enter_file(target->files.at[i], arena, target, error);
    struct bytes folder = bytes_skip(bytes_of(arena_format(arena, "%s/", path)), target->root_size);
    if (target->file || !narrow(target, folder))
        return error_set(error, "%s: no such file or folder", path);
    return true;
}

bool locate_path(const char *path, struct arena *arena, struct target *target, struct error *error)
{
    struct bytes trimmed = bytes_of(path);
    while (trimmed.size > 1 && bytes_eat_end(&trimmed, "/"))
        continue;
    path = arena_copy(arena, trimmed).at;
    *target = (struct target){.name = strcmp(path, "-") == 0 ? "standard input" : path};
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        target->root_size = trimmed.size + 1;
        return folder_list(path, true, arena, &target->files, error);
    }
    size_t prefix = archive_prefix(path, arena);
    const struct file *file =
        file_open(prefix ? arena_copy(arena, bytes_take(trimmed, prefix)).at : path, arena, error);
    return file && enter_file(file, arena, target, error) &&
           (prefix == 0 || enter_member(path, arena, target, error));
}

/* Steps into the folder that holds every file, if there is one. */
static bool unwrap(struct target *target)
{
    if (target->file || target->files.count == 0)
        return false;
    struct bytes first = target_relative(target, 0);
    struct bytes folder = bytes_take(first, bytes_index(first, '/') + 1);
    if (!bytes_end(folder, "/") ||
        !bytes_begin_with(target_relative(target, target->files.count - 1), folder))
        return false;
    target->root_size += folder.size;
    return true;
}

bool locate_pair(struct arena *arena, struct target targets[SIDES])
{
    static const char *const names[][SIDES] = {
        {"before/", "after/"}, {"baseline/", "test/"}, {"old/", "new/"}};
    struct target whole = targets[AFTER];
    do {
        for (size_t i = 0; !whole.file && i < COUNT_OF(names); i++) {
            struct target halves[SIDES] = {whole, whole};
            if (!narrow(&halves[BEFORE], bytes_of(names[i][BEFORE])) ||
                !narrow(&halves[AFTER], bytes_of(names[i][AFTER])))
                continue;
            EACH_SIDE(side) {
                targets[side] = halves[side];
                targets[side].name = arena_format(arena, "%s/%.*s", whole.name,
                                                  (int)strlen(names[i][side]) - 1, names[i][side]);
            }
            return true;
        }
    } while (unwrap(&whole));
    return false;
}

static bool is_project(const struct target *target)
{
    static const char *const projects[] = {"*.csproj", "*.fsproj", "*.vbproj",
                                           "*.sln",    "*.slnx",   NULL};
    struct target inner = *target;
    while (unwrap(&inner))
        continue;
    for (uint32_t i = 0; i < inner.files.count; i++)
        if (!bytes_has(target_relative(&inner, i), '/') &&
            bytes_fit(target_relative(&inner, i), projects))
            return true;
    return false;
}

/* The compiler's own copy, under obj/, wins over those that a project publishes. */
static file_list find_mstats(const struct target *target, struct arena *arena)
{
    static const char *const names[] = {"*.mstat", "*.mstat.gz", "*.mstat.zst", NULL};
    file_list found = {arena_zeroed(arena, target->files.count, sizeof(struct file *)), 0};
    for (int only_obj = is_project(target); only_obj >= 0 && found.count == 0; only_obj--) {
        for (uint32_t i = 0; i < target->files.count; i++) {
            struct bytes path = target_relative(target, i);
            const struct file *file =
                bytes_fit(path, names) ? file_follow(target->files.at[i], arena) : NULL;
            if (file && (!only_obj || bytes_start(path, "obj/") || bytes_contain(path, "/obj/")))
                found.at[found.count++] = file;
        }
    }
    return found;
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
    if (target->file)
        return true;
    file_list mstats = find_mstats(target, arena);
    if (mstats.count > 1)
        return list_choices(target, mstats, choices, error);
    if (mstats.count == 1)
        return enter_file(mstats.at[0], arena, target, error);
    if (is_project(target))
        return error_set(
            error,
            "%s: the project has no .mstat under obj/; add <IlcGenerateMstatFile>true"
            "</IlcGenerateMstatFile> to it and run 'dotnet publish', or give a trimmed app's "
            "obj/.../linked folder",
            target->name);
    if (target->files.count == 0)
        return error_set(error, "%s has no files in it", target->name);
    struct target sole = *target;
    struct error ignored;
    if (target->files.count == 1 && !target->files.at[0]->link &&
        enter_file(target->files.at[0], arena, &sole, &ignored) && sole.file) {
        const struct loader *loader = loader_find(sole.file, &ignored);
        if (loader && !loader->in_bundles)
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
    if (!before || before->file || after->file) {
        while (unwrap(after))
            continue;
        return;
    }
    struct target old = *before;
    const struct target outermost = *after;
    uint32_t best = 0;
    for (unsigned b = 0; b < MOST_WRAPPERS && (b == 0 || unwrap(&old)); b++) {
        struct target new = outermost;
        for (unsigned a = 0; a < MOST_WRAPPERS && (a == 0 || unwrap(&new)); a++) {
            uint32_t shared = count_shared_paths(&old, &new);
            if (shared >= best) {
                best = shared;
                *before = old;
                *after = new;
            }
        }
    }
}
