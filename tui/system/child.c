#include "tui/system/child.h"

#include "tui/system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

typedef VECTOR(const char *) word_list;

bool errand_is_stopped(struct errand errand)
{
    return progress_cancelled(errand.progress) || process_is_interrupted();
}

/* A git hook sets these, and they would turn any git that is run below it on the user's own
 * repository and index. */
static word_list make_environment(const char *variable)
{
    static const char *const dropped[] = {
        "GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",
        "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", NULL};
    word_list all = {0};
    for (char **each = environ; *each; each++)
        if (!bytes_match_any(bytes_before(bytes_of(*each), '='), dropped))
            VECTOR_PUSH(all, *each);
    VECTOR_PUSH(all, variable);
    VECTOR_PUSH(all, NULL);
    return all;
}

/* In a session of its own the program has no terminal to ask for a password on, and one signal
 * reaches all that it starts. Returns an error number. */
static int start(const struct child *child, FILE *out, FILE *err, pid_t *id)
{
    word_list words = {0};
    VECTOR_PUSH(words, child->words[0]);
    for (const char *const *word = child->words + 1; *word; word++)
        VECTOR_PUSH(words, *word);
    for (const char *const *word = child->arguments; word && *word; word++)
        VECTOR_PUSH(words, *word);
    VECTOR_PUSH(words, NULL);
    word_list environment = make_environment(child->variable);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, child->folder);
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(id, child->words[0], &actions, &attributes, (char *const *)words.at,
                               (char *const *)environment.at);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)words.at);
    free((void *)environment.at);
    return failure;
}

/* All that it writes to is thrown away, so it is given no time to tidy up. */
static bool wait_for(pid_t id, struct errand errand)
{
    enum { SHORTEST = 200000, LONGEST = 20000000 };
    int status = -1;
    for (long pause = SHORTEST; waitpid(id, &status, WNOHANG) == 0;) {
        if (errand_is_stopped(errand))
            kill(-id, SIGKILL);
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
        pause += pause < LONGEST ? pause / 4 : 0;
    }
    return status == 0;
}

static struct bytes take_written(FILE *file, struct arena *arena)
{
    if (!file)
        return BYTES("");
    off_t size = lseek(fileno(file), 0, SEEK_END);
    char *room = arena_zeroed(arena, (size_t)size + 1, 1);
    ssize_t count = pread(fileno(file), room, (size_t)size, 0);
    fclose(file);
    return (struct bytes){room, count > 0 ? (size_t)count : 0};
}

/* Its output goes to files, since a build server that outlives it would hold a pipe open. */
bool child_run(struct child *child, struct errand errand)
{
    FILE *out = tmpfile();
    FILE *err = out ? tmpfile() : NULL;
    pid_t id = 0;
    int failure = err ? start(child, out, err, &id) : errno;
    bool has_succeeded = err && !failure && wait_for(id, errand);
    child->out = take_written(out, errand.arena);
    child->err = take_written(err, errand.arena);
    if (failure)
        return error_set(errand.error, "cannot run %s: %s", child->words[0], strerror(failure));
    struct text said = {0};
    for (struct bytes rest = bytes_trim(child->err); !has_succeeded && rest.size;) {
        struct bytes line = bytes_trim(bytes_split(&rest, '\n'));
        if (line.size)
            text_format(&said, "%s%.*s", said.size ? "\n  " : ": ", BYTES_PRINT(line));
    }
    if (!has_succeeded)
        error_format(errand.error, "%s%s", child->words[0],
                     said.size ? text_string(&said) : " failed");
    text_free(&said);
    return has_succeeded;
}
