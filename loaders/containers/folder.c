#include "loaders/containers/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

struct listing {
    struct arena *arena;
    VECTOR(const struct file *) files;
    VECTOR(const char *) folders;
};

static bool list_one(struct listing *listing, const char *folder, struct error *error)
{
    DIR *entries = opendir(*folder ? folder : "/");
    if (!entries)
        return error_set(error, "%s: %s", folder, strerror(errno));
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(entries));) {
        struct bytes name = bytes_of(entry->d_name);
        if (bytes_is(name, ".") || bytes_is(name, "..") || file_is_macos_metadata(name))
            continue;
        const char *path = arena_format(listing->arena, "%s/%s", folder, entry->d_name);
        struct stat status;
        if (fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            listed = errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
        else if (S_ISDIR(status.st_mode))
            VECTOR_PUSH(listing->folders, path);
        else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
            VECTOR_PUSH(listing->files, file_on_disk(path, &status, listing->arena));
    }
    closedir(entries);
    return listed;
}

bool folder_list(const char *path, bool recursive, struct arena *arena, file_list *files,
                 struct error *error)
{
    struct listing listing = {.arena = arena};
    bool listed = list_one(&listing, path, error);
    for (uint32_t i = 0; listed && recursive && i < listing.folders.count; i++)
        listed = list_one(&listing, listing.folders.at[i], error);
    *files = file_list_adopt(listing.files.at, listing.files.count, arena);
    free((void *)listing.folders.at);
    return listed;
}

static bool recognises(const struct file *file, struct bytes head)
{
    (void)head;
    return file->is_folder;
}

static bool list(const struct file *file, struct arena *arena, file_list *members,
                 struct error *error)
{
    return folder_list(file->path, true, arena, members, error);
}

const struct container_format folder_format = {.recognises = recognises, .list = list};
