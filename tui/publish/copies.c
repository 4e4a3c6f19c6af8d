#include "tui/publish/copies.h"

#include "tui/publish/disk.h"
#include "tui/publish/git.h"
#include "tui/publish/project.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *join(struct errand errand, const char *folder, const char *name)
{
    return arena_format(errand.arena, "%s/%s", folder, name);
}

static bool is_repository(const char *folder, struct errand errand)
{
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
           access(join(errand, folder, ".git"), F_OK) == 0;
}

/* `git clone` would copy all the objects of a shallow repository, and only those of its branches.
 */
static bool borrow_repository(const char *from, const char *commit, const char *to,
                              struct errand errand)
{
    enum { SHA1_DIGITS = 40 };
    const char *own = join(errand, to, ".git");
    const char *origin = git_ask(from, WORDS("config", "remote.origin.url"), errand);
    const char *theirs =
        git_ask(from, WORDS("rev-parse", "--path-format=absolute", "--git-common-dir"), errand);
    struct bytes refs;
    return theirs &&
           git_run(from, NULL, WORDS("for-each-ref", "--format=%(objectname) %(refname)"), &refs,
                   errand) &&
           git_run("/", NULL,
                   WORDS("-c", "init.defaultRefFormat=files", "init", "--quiet", "--template=",
                         strlen(commit) == SHA1_DIGITS ? "--object-format=sha1"
                                                       : "--object-format=sha256",
                         to),
                   NULL, errand) &&
           disk_write(join(errand, own, "objects/info/alternates"),
                      bytes_of(join(errand, theirs, "objects\n")), errand.error) &&
           disk_copy(join(errand, theirs, "shallow"), join(errand, own, "shallow"), errand.error) &&
           disk_write(join(errand, own, "packed-refs"), refs, errand.error) &&
           disk_write(join(errand, own, "HEAD"),
                      bytes_of(arena_format(errand.arena, "%s\n", commit)), errand.error) &&
           (!origin ||
            git_run(to, NULL, WORDS("config", "--", "remote.origin.url", origin), NULL, errand));
}

bool copies_make_of_tree(const char *from, bool is_in_git, const char *skipped, const char *to,
                         struct errand errand)
{
    const char *head =
        is_in_git ? git_ask(from, WORDS("rev-parse", "--quiet", "--verify", "HEAD"), errand) : NULL;
    path_list files = {0};
    bool is_made =
        (!head || (borrow_repository(from, head, to, errand) &&
                   git_run(from, join(errand, to, ".git/index"),
                           WORDS("read-tree", "--no-recurse-submodules", head), NULL, errand))) &&
        project_list_files(from, is_in_git, &files, errand);
    for (uint32_t i = 0; is_made && i < files.count; i++) {
        const char *source = join(errand, from, files.at[i]);
        const char *target = join(errand, to, files.at[i]);
        if (skipped && bytes_has_prefix(bytes_of(source), skipped))
            continue;
        is_made = !errand_is_stopped(errand) &&
                  (is_repository(source, errand)
                       ? copies_make_of_tree(source, true, skipped, target, errand)
                       : disk_copy(source, target, errand.error));
    }
    free((void *)files.at);
    return is_made;
}

/* A submodule comes from the user's own checkout of it, if that has the commit. One that the user
 * has not checked out is in neither build. Any other is fetched. */
static bool add_submodule(const char *from, const char *path, const char *commit, const char *to,
                          struct errand errand)
{
    const char *source = join(errand, from, path);
    if (is_repository(source, errand) &&
        git_run(source, NULL, WORDS("cat-file", "-e", commit), NULL, errand))
        return copies_make_of_commit(source, commit, join(errand, to, path), errand);
    const char *mode =
        git_ask(from, WORDS("--literal-pathspecs", "ls-files", "--stage", "--", path), errand);
    if (mode && bytes_has_prefix(bytes_of(mode), "160000 ") && !is_repository(source, errand))
        return true;
    return git_run(to, NULL,
                   WORDS("--literal-pathspecs", "submodule", "update", "--quiet", "--init",
                         "--recursive", "--checkout", "--", path),
                   NULL, errand) ||
           error_set(errand.error, "cannot fetch commit %.*s of the submodule %s: %s", SHORT_HASH,
                     commit, path, errand.error->message);
}

/* The user's repository writes the files, so that its filters and line ends apply. */
bool copies_make_of_commit(const char *from, const char *commit, const char *to,
                           struct errand errand)
{
    struct bytes entries = {0};
    bool is_made = borrow_repository(from, commit, to, errand) &&
                   git_run(from, join(errand, to, ".git/index"),
                           WORDS("--work-tree", to, "read-tree", "--reset", "-u",
                                 "--no-recurse-submodules", commit),
                           NULL, errand) &&
                   git_run(from, NULL, WORDS("ls-tree", "-r", "-z", commit), &entries, errand);
    while (is_made && entries.size) {
        struct bytes entry = bytes_split(&entries, '\0');
        if (!bytes_strip_prefix(&entry, "160000 commit "))
            continue;
        const char *inner = arena_copy(errand.arena, bytes_split(&entry, '\t')).at;
        is_made = add_submodule(from, entry.at, inner, to, errand);
    }
    return is_made;
}
