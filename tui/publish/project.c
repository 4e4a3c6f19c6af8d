#include "tui/publish/project.h"

#include "loaders/containers/folder.h"
#include "loaders/open/locate.h"
#include "loaders/source/checkout.h"
#include "model/base/pattern.h"
#include "tui/publish/git.h"

#include <errno.h>
#include <limits.h>

bool project_list_files(const char *folder, bool is_in_git, path_list *files, struct errand errand)
{
    struct bytes listed = {0};
    file_list all = {0};
    if (is_in_git ? !git_run(folder, NULL,
                             WORDS("ls-files", "-z", "--cached", "--others", "--exclude-standard",
                                   "--deduplicate", "--exclude=bin/", "--exclude=obj/"),
                             &listed, errand)
                  : !folder_list(folder, true, errand.arena, &all, errand.error))
        return false;
    while (listed.size)
        VECTOR_PUSH(*files, bytes_split(&listed, '\0').at);
    for (uint32_t i = 0; i < all.count; i++) {
        struct bytes path = bytes_skip(bytes_of(all.at[i]->path), strlen(folder) + 1);
        if (!locate_is_below(path, "bin") && !locate_is_below(path, "obj"))
            VECTOR_PUSH(*files, path.at);
    }
    return true;
}

static bool has_match(struct bytes text, const char *expression)
{
    struct error ignored;
    struct pattern *pattern = pattern_new(expression, &ignored);
    bool is_found = pattern_matches(pattern, text);
    pattern_free(pattern);
    return is_found;
}

static struct bytes read_project(const char *folder, const char *file, struct arena *arena)
{
    struct error ignored;
    struct bytes text;
    return open_text(arena_format(arena, "%s/%s", folder, file), arena, &text, &ignored)
               ? text
               : BYTES("");
}

static bool is_program(struct bytes text)
{
    return has_match(text, "(?i)<OutputType[^>]*>\\s*(Win)?Exe|<PublishAot[^>]*>\\s*true|"
                           "\"Microsoft\\.NET\\.Sdk\\.(Web|Worker|BlazorWebAssembly)") &&
           !has_match(text, "(?i)<IsTestProject>\\s*true|\"(Microsoft\\.NET\\.Test\\.Sdk|MSTest|"
                            "xunit|NUnit|TUnit|BenchmarkDotNet)");
}

/* From the least likely to be meant to the most. */
enum project_rank { RANK_NONE, RANK_LIBRARY, RANK_PROGRAM, RANK_AT_TOP };

static enum project_rank rank_of(const char *folder, const char *file, struct arena *arena)
{
    struct bytes text = bytes_match_any(bytes_of(file), project_names)
                            ? read_project(folder, file, arena)
                            : BYTES("");
    return !text.size           ? RANK_NONE
           : !strchr(file, '/') ? RANK_AT_TOP
           : is_program(text)   ? RANK_PROGRAM
                                : RANK_LIBRARY;
}

/* Its path from the folder, or NULL. `given` is that folder as the user wrote it. */
static const char *choose(const char *folder, const char *given, bool is_in_git,
                          struct errand errand)
{
    path_list files = {0};
    if (!project_list_files(folder, is_in_git, &files, errand))
        return NULL;
    enum project_rank best = RANK_LIBRARY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < files.count; i++) {
        enum project_rank rank = rank_of(folder, files.at[i], errand.arena);
        count = rank > best ? 0 : count;
        best = rank > best ? rank : best;
        if (rank == best)
            files.at[count++] = files.at[i];
    }
    const char *chosen = count == 1 ? files.at[0] : NULL;
    struct bytes above = bytes_of(given);
    bytes_strip_suffix(&above, "/");
    error_format(errand.error,
                 count ? "%s has several projects; give one of them:"
                       : "%s has no .csproj, .fsproj or .vbproj to publish",
                 bytes_is(above, ".") ? "this folder" : given);
    for (uint32_t i = 0; i < count; i++)
        error_format(errand.error, "%s\n  %.*s/%s", errand.error->message, BYTES_PRINT(above),
                     files.at[i]);
    free((void *)files.at);
    return chosen;
}

/* With no repository, the root is high enough for the project's references. From there it is the
 * nearest folder that has a solution's files, if any has. */
static struct bytes guess_root(const char *file, struct errand errand)
{
    struct bytes least = file_parent(bytes_of(file));
    struct bytes text = read_project("", file + 1, errand.arena);
    struct text ups = {0};
    for (text_add_string(&ups, "\"\\.\\.[/\\\\]");
         least.size > 1 && has_match(text, text_string(&ups));
         text_add_string(&ups, "\\.\\.[/\\\\]"))
        least = file_parent(least);
    text_free(&ups);
    const struct file *anchor = file_open(file, errand.arena, errand.error);
    for (struct bytes folder = least; anchor && folder.size > 1; folder = file_parent(folder))
        if (checkout_is_solution(anchor, folder, errand.arena))
            return folder;
    return least;
}

bool project_find(const char *path, bool needs_git, struct project *project, struct errand errand)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0)
        return error_set(errand.error, "%s: %s", path, strerror(errno));
    bool is_project = !S_ISDIR(status.st_mode) && bytes_match_any(bytes_of(real), project_names);
    if (!S_ISDIR(status.st_mode) && !is_project)
        return error_set(errand.error, "%s is no project; give a .csproj, or a folder that has one",
                         path);
    const char *folder =
        arena_copy(errand.arena, is_project ? file_parent(bytes_of(real)) : bytes_of(real)).at;
    const char *root = git_ask(folder, WORDS("rev-parse", "--show-toplevel"), errand);
    if (!root && needs_git)
        return error_set(errand.error, "--since needs a git repository at %s, but %s", path,
                         errand.error->message);
    const char *chosen = is_project ? "" : choose(folder, path, root, errand);
    if (!chosen)
        return false;
    const char *file = arena_format(errand.arena, "%s%s%s", real, *chosen ? "/" : "", chosen);
    struct bytes top = root ? bytes_of(root) : guess_root(file, errand);
    bytes_strip_suffix(&top, "/");
    struct bytes name = bytes_after_last(bytes_of(file), '/');
    *project = (struct project){
        .root = arena_copy(errand.arena, top).at,
        .file = bytes_skip(bytes_of(file), top.size + 1).at,
        .name = arena_copy(errand.arena, bytes_take(name, bytes_last_index(name, '.'))).at,
        .is_in_git = root};
    return true;
}
