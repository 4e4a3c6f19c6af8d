#include "tui/system/editor.h"

#include "model/base/arena.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

static const char *chosen_editor(void)
{
    for (const char *const *name = (const char *const[]){"VISUAL", "EDITOR", NULL}; *name; name++) {
        const char *value = getenv(*name);
        if (value && bytes_trim(bytes_of(value)).size)
            return value;
    }
    return "vi";
}

bool editor_run(const char *path, uint32_t line, struct error *error)
{
    static const char *const with_goto[] = {"code", "code-insiders", "codium", "cursor", NULL};
    static const char *const with_suffix[] = {"subl", "zed", "hx", NULL};
    struct arena arena = {0};
    VECTOR(const char *) words = {0};
    const char *editor = chosen_editor();
    /* A program whose path has spaces is one word. */
    for (struct bytes rest = bytes_trim(bytes_of(editor)); rest.size; rest = bytes_trim(rest))
        VECTOR_PUSH(
            words,
            arena_copy(&arena, bytes_split(&rest, access(editor, X_OK) == 0 ? '\0' : ' ')).at);
    struct bytes program = bytes_after_last(bytes_of(words.count ? words.at[0] : ""), '/');
    bool has_goto = bytes_match_any(program, with_goto);
    bool has_suffix = has_goto || bytes_match_any(program, with_suffix);
    if (has_goto || !has_suffix)
        VECTOR_PUSH(words, has_goto ? "--goto" : arena_format(&arena, "+%u", line));
    VECTOR_PUSH(words, has_suffix ? arena_format(&arena, "%s:%u", path, line) : path);
    VECTOR_PUSH(words, NULL);
    pid_t child = 0;
    int failure = posix_spawnp(&child, words.at[0], NULL, NULL, (char *const *)words.at, environ);
    while (!failure && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    bool has_run = !failure || error_set(error, "%s: %s; set EDITOR to your editor", words.at[0],
                                         strerror(failure));
    free((void *)words.at);
    arena_free(&arena);
    return has_run;
}
