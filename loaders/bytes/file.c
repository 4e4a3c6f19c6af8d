#include "loaders/bytes/file.h"

#include "loaders/bytes/files_read.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct stamp stamp_of(const struct stat *status)
{
    return (struct stamp){(uint64_t)status->st_dev, status->st_ino, status->st_size,
                          status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
}

struct file *file_on_disk(const char *path, const struct stat *status, struct arena *arena)
{
    struct file *file = arena_zeroed(arena, 1, sizeof *file);
    *file = (struct file){.path = path,
                          .size = status->st_size,
                          .is_folder = S_ISDIR(status->st_mode),
                          .stamp = stamp_of(status)};
    if (S_ISLNK(status->st_mode)) {
        char target[PATH_MAX];
        ssize_t size = readlink(path, target, sizeof target);
        file->link = arena_copy(arena, (struct bytes){target, size > 0 ? (size_t)size : 0}).at;
    }
    return file;
}

static const struct file *read_pipe(const char *name, int descriptor, struct arena *arena,
                                    struct error *error)
{
    enum { CHUNK = 1 << 20 };
    struct text text = {0};
    ssize_t got = 0;
    files_read_add_descriptor(descriptor);
    while ((int64_t)text.size <= LIMIT_FILE_SIZE &&
           (got = read(descriptor, text_room(&text, CHUNK), CHUNK)) > 0)
        text.size += (size_t)got;
    const char *problem = got < 0   ? strerror(errno)
                          : got > 0 ? "it is longer than the limit of 4 GiB"
                                    : NULL;
    arena_hold(arena, free, text.at);
    if (problem) {
        error_format(error, "%s: %s", name, problem);
        return NULL;
    }
    struct file *file = arena_zeroed(arena, 1, sizeof *file);
    *file = (struct file){.path = name, .size = (int64_t)text.size, .contents = text_bytes(&text)};
    return file;
}

const struct file *file_open(const char *path, struct arena *arena, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return read_pipe("standard input", STDIN_FILENO, arena, error);
    path = arena_copy(arena, bytes_of(path)).at;
    struct stat status;
    int descriptor = open(path, O_RDONLY);
    const struct file *file = NULL;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        error_format(error, "%s: %s", path, strerror(errno));
    else if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        file = file_on_disk(path, &status, arena);
    else
        file = read_pipe(path, descriptor, arena, error);
    if (descriptor >= 0)
        close(descriptor);
    return file;
}

const struct file *file_as_stored(const struct file *file)
{
    while (file->is_unpacked_form)
        file = file->container;
    return file;
}

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, (*(const struct file *const *)file)->path);
}

const struct file *const *file_list_find(file_list files, const char *path)
{
    return files.count ? bsearch(path, (const void *)files.at, files.count, sizeof(struct file *),
                                 compare_path)
                       : NULL;
}

const struct file *file_near(const struct file *file, const char *path, struct arena *arena)
{
    file = file_as_stored(file);
    if (file->siblings) {
        const struct file *const *found = file_list_find(*file->siblings, path);
        return found && !(*found)->link ? *found : NULL;
    }
    struct stat status;
    if (!file->stamp.inode || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    struct file *found = file_on_disk(path, &status, arena);
    found->pack = file->pack;
    files_read_add(found);
    return found;
}

const char *file_whole_path(const struct file *file, struct arena *arena)
{
    char folder[PATH_MAX];
    if (!file_as_stored(file)->stamp.inode ||
        !realpath(arena_format(arena, "%.*s.", BYTES_PRINT(file_folder(file))), folder))
        return file->path;
    return arena_format(arena, "%s/%.*s", folder, BYTES_PRINT(file_name(file)));
}

const struct file *file_follow(const struct file *file, struct arena *arena)
{
    return file->link ? file_near(file, file->path, arena) : file;
}

static int compare_files(const void *first, const void *second)
{
    const struct file *a = *(const struct file *const *)first;
    const struct file *b = *(const struct file *const *)second;
    int order = strcmp(a->path, b->path);
    return order ? order : ORDER_OF(a->offset, b->offset);
}

file_list file_list_adopt(const struct file **files, uint32_t count, struct arena *arena)
{
    file_list list = {arena_hold(arena, free, (void *)files), 0};
    if (count)
        qsort((void *)files, count, sizeof(struct file *), compare_files);
    for (uint32_t i = 0; i < count; i++)
        if (i + 1 == count || strcmp(files[i]->path, files[i + 1]->path) != 0)
            files[list.count++] = files[i];
    return list;
}

bool file_is_macos_metadata(struct bytes path)
{
    while (path.size) {
        struct bytes part = bytes_split(&path, '/');
        if (bytes_is(part, "__MACOSX") || bytes_is(part, ".DS_Store") ||
            bytes_has_prefix(part, "._"))
            return true;
    }
    return false;
}
