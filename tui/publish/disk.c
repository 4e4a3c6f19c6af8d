#include "tui/publish/disk.h"

#include "model/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void disk_make_folders(const char *path)
{
    char *folder = memory_copy(path, strlen(path) + 1, 1);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder, 0700);
        *slash = '/';
    }
    free(folder);
}

bool disk_write(const char *path, struct bytes contents, struct error *error)
{
    disk_make_folders(path);
    FILE *file = fopen(path, "we");
    bool is_written = file && fwrite(contents.at, 1, contents.size, file) == contents.size;
    return (file && fclose(file) == 0 && is_written) ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static bool copy_contents(const char *from, const char *to, mode_t mode)
{
    char buffer[1 << 16];
    int source = open(from, O_RDONLY | O_CLOEXEC);
    int target = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    ssize_t count = -1;
    while (target >= 0 && (count = read(source, buffer, sizeof buffer)) > 0 &&
           write(target, buffer, (size_t)count) == count)
        continue;
    int failure = count > 0 ? ENOSPC : errno;
    if (source >= 0)
        close(source);
    if (target >= 0)
        close(target);
    errno = failure;
    return count == 0;
}

static bool copy_once(const char *from, const char *to, mode_t mode)
{
    char link[PATH_MAX] = {0};
    return S_ISLNK(mode) ? readlink(from, link, sizeof link - 1) > 0 && symlink(link, to) == 0
                         : !S_ISREG(mode) || copy_contents(from, to, mode & 0777);
}

bool disk_copy(const char *from, const char *to, struct error *error)
{
    struct stat status;
    if (lstat(from, &status) != 0 || copy_once(from, to, status.st_mode))
        return true;
    disk_make_folders(to);
    return copy_once(from, to, status.st_mode) || errno == EEXIST ||
           error_set(error, "cannot copy %s to %s: %s", from, to, strerror(errno));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void disk_remove(const char *path)
{
    enum { MOST_OPEN = 16 };
    nftw(path, remove_one, MOST_OPEN, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
