#include "loaders/source/checkout.h"

#include "loaders/bytes/file.h"
#include "loaders/containers/container.h"

#include <limits.h>

static struct bytes last_part(struct bytes folder)
{
    return bytes_skip(folder, file_parent(folder).size);
}

struct bytes checkout_project_of(struct bytes path)
{
    for (struct bytes folder = file_parent(path); folder.size; folder = file_parent(folder))
        if (bytes_is(last_part(folder), "obj/") || bytes_is(last_part(folder), "bin/"))
            return file_parent(folder);
    return (struct bytes){0};
}

bool checkout_are_siblings(struct bytes folder, struct bytes other)
{
    return other.size && !bytes_equal(folder, other) &&
           bytes_equal(file_parent(folder), file_parent(other));
}

static bool is_on_disk(const struct file *file)
{
    return file_as_stored(file)->stamp.inode;
}

/* NULL if there is nothing there. */
static const char *real_path(struct bytes path, const char *ending, struct arena *arena)
{
    char real[PATH_MAX];
    return realpath(arena_format(arena, "%.*s", BYTES_PRINT(path)), real)
               ? arena_format(arena, "%s%s", real[1] ? real : "", ending)
               : NULL;
}

bool checkout_is_solution(const struct file *anchor, struct bytes folder, struct arena *arena)
{
    static const char *const marks[] = {"*.sln", "*.slnx", "Directory.Build.props", NULL};
    struct file inside = *file_as_stored(anchor);
    inside.path = arena_format(arena, "%.*s.", BYTES_PRINT(folder));
    file_list files = container_neighbours(&inside, arena);
    for (uint32_t i = 0; i < files.count; i++)
        if (bytes_match_any(file_name(files.at[i]), marks))
            return true;
    return false;
}

/* It goes up from the project for as long as folders have the names that they had in the build. A
 * repository's root is the checkout's; without one, it is the highest that anything speaks for. */
struct checkout checkout_find(struct project_hints hints, struct arena *arena)
{
    const struct file *anchor = hints.assembly;
    struct bytes path = bytes_of(file_whole_path(anchor, arena));
    struct bytes folder = checkout_project_of(path);
    const char *given = is_on_disk(anchor) ? real_path(hints.given_folder, "/", arena)
                                           : arena_copy(arena, hints.given_folder).at;
    const struct file *archive = file_as_stored(anchor)->container;
    size_t least = archive ? strlen(archive->path) + 1 : 1;
    bool is_project = folder.size >= least;
    struct checkout checkout = {.anchor = anchor,
                                .root = is_project ? folder : file_parent(path),
                                .built_root = hints.built_folder};
    bool has_solution = false;
    struct bytes built = hints.built_folder;
    for (unsigned level = 0; is_project && folder.size >= least; level++) {
        bool is_repository =
            is_on_disk(anchor) &&
            real_path(bytes_of(arena_format(arena, "%.*s.git", BYTES_PRINT(folder))), "", arena);
        bool is_first_solution = !has_solution && checkout_is_solution(anchor, folder, arena);
        has_solution |= is_first_solution;
        if (is_repository || is_first_solution || (given && bytes_is(folder, given)) ||
            (level == 1 && hints.has_references)) {
            checkout.root = folder;
            checkout.built_root = built;
        }
        if (is_repository ||
            (built.at ? !bytes_equal(last_part(built), last_part(folder)) : level > 0))
            break;
        folder = file_parent(folder);
        built = built.at ? file_parent(built) : built;
    }
    return checkout;
}

bool checkout_is_relative(struct bytes path)
{
    bool is_relative = path.size > 0;
    while (is_relative && path.size) {
        struct bytes part = bytes_split(&path, '/');
        is_relative =
            part.size && !bytes_is(part, "..") && !bytes_is(part, ".") && !bytes_has(part, ':');
    }
    return is_relative;
}

const struct file *checkout_file(const struct checkout *checkout, struct bytes path,
                                 struct arena *arena)
{
    if (!checkout_is_relative(path))
        return NULL;
    const char *whole =
        arena_format(arena, "%.*s%.*s", BYTES_PRINT(checkout->root), BYTES_PRINT(path));
    if (is_on_disk(checkout->anchor))
        whole = real_path(bytes_of(whole), "", arena);
    return whole && bytes_has_prefix_bytes(bytes_of(whole), checkout->root)
               ? file_near(checkout->anchor, whole, arena)
               : NULL;
}

const struct file *checkout_search(const struct checkout *checkout, struct bytes path,
                                   struct arena *arena)
{
    enum { LONGEST = 4096 };
    char *slashed = (char *)arena_copy(arena, bytes_take(path, LONGEST)).at;
    for (char *backslash = slashed; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    const struct file *found = NULL;
    for (path = bytes_of(slashed); !found && path.size; bytes_split(&path, '/'))
        found = checkout_file(checkout, path, arena);
    return found;
}
