#include "loaders/open/overwrite.h"

#include "loaders/bytes/files_read.h"
#include "loaders/formats/loader.h"

#include <fcntl.h>
#include <unistd.h>

/* A companion such as a .dbg is looked for only when a question needs it, so it may be unread.
 * Nothing that whybig writes is a binary. The file is read without a stream, which would note it.
 */
static bool is_compiled(const char *path)
{
    char head[HEAD_SIZE];
    struct stat status;
    int descriptor =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY) : -1;
    if (descriptor < 0)
        return false;
    ssize_t size = read(descriptor, head, sizeof head);
    close(descriptor);
    const struct loader *loader = loader_for((struct bytes){head, size > 0 ? (size_t)size : 0});
    return loader && loader->in_bundles;
}

bool overwrite_check(const char *path, struct error *error)
{
    if (files_read_have(path))
        return error_set(error, "%s is one of the inputs; write to another file", path);
    return !is_compiled(path) ||
           error_set(error, "%s is a binary or its symbols; write to another file", path);
}
