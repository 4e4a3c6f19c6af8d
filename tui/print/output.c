#include "tui/print/output.h"

#include "loaders/open/overwrite.h"
#include "model/base/memory.h"
#include "tui/system/process.h"
#include "tui/system/ticker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t mode_for_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Where a path leads, even through a link to a file that is not there yet. */
static char *find_target(const char *path, bool exists)
{
    struct stat status;
    if (exists)
        return realpath(path, NULL);
    if (lstat(path, &status) != 0)
        return strdup(path);
    int descriptor = open(path, O_WRONLY | O_CREAT, 0666);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    char *target = realpath(path, NULL);
    if (target)
        unlink(target);
    return target;
}

/* The descriptor that a path such as /dev/stdout stands for, or -1. Opening it anew would lose its
 * position, and replacing its file would lose what that held. */
static int inherited_descriptor(const char *path, const struct stat *status)
{
    struct bytes rest = bytes_of(path);
    uint64_t number = 0;
    if ((bytes_strip_prefix(&rest, "/dev/fd/") || bytes_strip_prefix(&rest, "/proc/self/fd/")) &&
        bytes_to_number(rest, &number) && number <= INT_MAX)
        return (int)number;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat open_file;
        if (fstat(descriptor, &open_file) == 0 && open_file.st_dev == status->st_dev &&
            open_file.st_ino == status->st_ino)
            return descriptor;
    }
    return -1;
}

/* The temporary file is made beside the file that `path` leads to, so that renaming it is one step
 * and a link stays a link. */
static int open_temporary(struct output *output, const char *path, const struct stat *existing)
{
    if (existing && access(path, W_OK) != 0)
        return -1;
    output->target = find_target(path, existing);
    if (!output->target)
        return -1;
    struct bytes target = bytes_of(output->target);
    struct text name = {0};
    text_format(&name, "%.*s.whybig-XXXXXX",
                (int)(target.size - bytes_after_last(target, '/').size), target.at);
    text_string(&name);
    output->temporary = name.at;
    process_defer_signals();
    int descriptor = mkstemp(output->temporary);
    if (descriptor >= 0)
        fchmod(descriptor, existing ? existing->st_mode & 0777 : mode_for_new_files());
    return descriptor;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    bool standard = !path || strcmp(path, "-") == 0;
    *output = (struct output){
        .is_open = true, .descriptor = STDOUT_FILENO, .name = standard ? "standard output" : path};
    struct winsize window;
    if (standard && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
        output->width = window.ws_col;
    if (standard)
        return true;
    if (!overwrite_check(path, error))
        return false;
    struct stat status;
    bool exists = stat(path, &status) == 0;
    int inherited = exists ? inherited_descriptor(path, &status) : -1;
    output->descriptor = inherited >= 0 ? dup(inherited)
                         : exists && !S_ISREG(status.st_mode)
                             ? open(path, O_WRONLY)
                             : open_temporary(output, path, exists ? &status : NULL);
    if (output->descriptor >= 0)
        return true;
    error_format(error, "cannot write %s: %s", path, strerror(errno));
    free(output->target);
    free(output->temporary);
    return false;
}

static void write_out(struct output *output)
{
    /* Output that is not a file may reach the ticker's terminal, perhaps through a pipe. */
    if (!output->temporary)
        ticker_stop();
    for (size_t done = 0; done < output->text.size && !output->failure;) {
        ssize_t count = write(output->descriptor, output->text.at + done, output->text.size - done);
        if (count < 0 && (errno != EINTR || process_is_interrupted()))
            output->failure = errno;
        done += count > 0 ? (size_t)count : 0;
    }
    output->written += output->text.size;
    output->text.size = 0;
}

bool output_flow(struct output *output)
{
    enum { ENOUGH = 1 << 16 };
    if (!output->is_open || output->text.size < ENOUGH)
        return true;
    write_out(output);
    return !output->failure && !process_is_interrupted() && progress_advance(output->progress, 0);
}

bool output_close(struct output *output, bool complete, struct error *error)
{
    if (complete)
        write_out(output);
    else if (!output->failure)
        output->failure = ECANCELED;
    if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0 && !output->failure)
        output->failure = errno;
    /* Printing reads files too, such as the source of a line. */
    bool is_input = output->temporary && !overwrite_check(output->name, error);
    output->failure = is_input ? EPERM : output->failure;
    if (output->temporary && !output->failure && rename(output->temporary, output->target) != 0)
        output->failure = errno;
    if (output->temporary && output->failure)
        unlink(output->temporary);
    if (output->failure == EPIPE)
        error->message[0] = '\0';
    else if (output->failure && !is_input)
        error_format(error, "cannot write %s: %s", output->name, strerror(output->failure));
    free(output->target);
    free(output->temporary);
    text_free(&output->text);
    return !output->failure;
}
