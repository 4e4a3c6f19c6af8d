#include "loaders/containers/target.h"

#include "model/base/limits.h"

bool target_enter_folder(struct target *target, struct bytes folder)
{
    uint32_t first = 0;
    while (first < target->files.count &&
           !bytes_has_prefix_bytes(target_relative(target, first), folder))
        first++;
    uint32_t end = first;
    while (end < target->files.count &&
           bytes_has_prefix_bytes(target_relative(target, end), folder))
        end++;
    if (first == end)
        return false;
    target->files = (file_list){target->files.at + first, end - first};
    target->root_size += folder.size;
    target->binary = NULL;
    return true;
}

bool target_enter_sole_folder(struct target *target)
{
    if (target->file || target->files.count == 0)
        return false;
    struct bytes first = target_relative(target, 0);
    struct bytes folder = bytes_take(first, bytes_index(first, '/') + 1);
    if (!bytes_has_suffix(folder, "/") ||
        !bytes_has_prefix_bytes(target_relative(target, target->files.count - 1), folder))
        return false;
    target->root_size += folder.size;
    return true;
}

/* An archive that holds only another is that other. */
bool target_enter_file(const struct file *file, struct arena *arena, struct target *target,
                       struct error *error)
{
    for (unsigned depth = 0;; depth++) {
        const struct container_format *format = NULL;
        if (!container_open(&file, arena, &format, &target->files, error))
            return false;
        if (!format) {
            target->file = depth ? NULL : file;
            return true;
        }
        if (depth == LIMIT_ARCHIVE_DEPTH)
            return error_set(error, "%s: archives are nested more than %d deep; unpack it",
                             file->path, LIMIT_ARCHIVE_DEPTH);
        target->file = NULL;
        target->root_size = strlen(file->path) + 1;
        target->binary = format->rest ? file : NULL;
        target->format = format;
        if (file->is_folder || format->opens_in_bundles || target->files.count != 1 ||
            target->files.at[0]->link)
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
            return target_enter_file(target->files.at[i], arena, target, error);
    struct bytes folder = bytes_skip(bytes_of(arena_format(arena, "%s/", path)), target->root_size);
    if (target->file || !target_enter_folder(target, folder))
        return error_set(error, "%s: no such file or folder", path);
    return true;
}

bool target_open(const char *path, struct arena *arena, struct target *target, struct error *error)
{
    struct bytes trimmed = bytes_of(path);
    while (trimmed.size > 1 && bytes_strip_suffix(&trimmed, "/"))
        continue;
    path = arena_copy(arena, trimmed).at;
    *target = (struct target){.name = strcmp(path, "-") == 0 ? "standard input" : path};
    size_t prefix = archive_prefix(path, arena);
    const struct file *file =
        file_open(prefix ? arena_copy(arena, bytes_take(trimmed, prefix)).at : path, arena, error);
    return file && target_enter_file(file, arena, target, error) &&
           (prefix == 0 || enter_member(path, arena, target, error));
}
