#include "tui/publish/git.h"

/* The last two settings would have git leave files in the repository, whatever index it uses. */
bool git_run(const char *folder, const char *index, const char *const *arguments, struct bytes *out,
             struct errand errand)
{
    struct child git = {.folder = folder,
                        .words = WORDS("git", "-c", "core.hooksPath=/dev/null", "-c",
                                       "core.fsmonitor=false", "-c", "core.splitIndex=false"),
                        .arguments = arguments,
                        .variable =
                            index ? arena_format(errand.arena, "GIT_INDEX_FILE=%s", index) : NULL};
    bool has_run = child_run(&git, errand);
    if (out)
        *out = git.out;
    return has_run;
}

const char *git_ask(const char *folder, const char *const *arguments, struct errand errand)
{
    struct bytes out;
    if (!git_run(folder, NULL, arguments, &out, errand))
        return NULL;
    bytes_strip_suffix(&out, "\n");
    return arena_copy(errand.arena, out).at;
}

/* It takes two steps, since an ending would change the meaning of a ref such as :/text. */
static const char *find_commit(const char *root, const char *ref, struct errand errand)
{
    const char *object =
        git_ask(root, WORDS("rev-parse", "--quiet", "--verify", "--end-of-options", ref), errand);
    return object && is_alphanumeric(object[0])
               ? git_ask(root,
                         WORDS("rev-parse", "--quiet", "--verify",
                               arena_format(errand.arena, "%s^{commit}", object)),
                         errand)
               : NULL;
}

const char *git_find_base(const char *root, const char *ref, struct errand errand)
{
    const char *commit = ref[0] == '-' ? NULL : find_commit(root, ref, errand);
    const char *base = commit ? git_ask(root, WORDS("merge-base", "HEAD", commit), errand) : NULL;
    if (base)
        return base;
    const char *is_shallow = git_ask(root, WORDS("rev-parse", "--is-shallow-repository"), errand);
    const char *remote = arena_format(errand.arena, "origin/%s", ref);
    if (!commit && find_commit(root, remote, errand))
        error_format(errand.error, "%s has no commit named '%s'; try --since %s", root, ref,
                     remote);
    else if (is_shallow && strcmp(is_shallow, "true") == 0)
        error_format(errand.error,
                     "%s is a shallow clone, without the commit at which HEAD left '%s'. Run\n  "
                     "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\n  "
                     "or, for actions/checkout, set fetch-depth: 0",
                     root, ref);
    else if (commit)
        error_format(errand.error, "HEAD and '%s' have no commit in common", ref);
    else
        error_format(errand.error, "%s has no commit named '%s'", root, ref);
    return NULL;
}
