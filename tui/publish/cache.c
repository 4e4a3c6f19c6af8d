#include "tui/publish/cache.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/folder.h"
#include "model/base/hash.h"
#include "tui/publish/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/file.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 30 };

/* -1 if the folder cannot be opened, or if `how` says not to wait and another run holds it. */
static int lock_folder(const char *path, int how)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
    if (folder < 0 || flock(folder, LOCK_EX | how) == 0)
        return folder;
    close(folder);
    return -1;
}

static void remove_abandoned(const char *folder, struct arena *arena)
{
    DIR *entries = opendir(folder);
    for (struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *path = arena_format(arena, "%s%s", folder, entry->d_name);
        int lock =
            bytes_has_prefix(bytes_of(entry->d_name), "work-") ? lock_folder(path, LOCK_NB) : -1;
        if (lock >= 0) {
            disk_remove(path);
            close(lock);
        }
    }
    if (entries)
        closedir(entries);
}

/* The builds are not made in /tmp, where MSBuild would import anyone's Directory.Build.props. */
bool cache_open(struct cache *cache, struct arena *arena, struct error *error)
{
    const char *chosen = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    bool is_chosen = chosen && chosen[0] == '/';
    if (!is_chosen && (!home || !*home))
        return error_set(error, "there is no cache folder to publish in; set XDG_CACHE_HOME");
    const char *given = arena_format(arena, "%s/whybig/",
                                     is_chosen ? chosen : arena_format(arena, "%s/.cache", home));
    disk_make_folders(arena_format(arena, "%spacks/", given));
    char real[PATH_MAX];
    /* This lock keeps another run from taking the new folder for an abandoned one. */
    int turn = realpath(given, real) ? lock_folder(real, 0) : -1;
    if (turn >= 0) {
        cache->folder = arena_format(arena, "%s/", real);
        remove_abandoned(cache->folder, arena);
        cache->work = mkdtemp((char *)arena_format(arena, "%swork-XXXXXX", cache->folder));
        cache->lock = cache->work ? lock_folder(cache->work, 0) : -1;
    }
    bool is_open = cache->work || error_set(error, "cannot write in %s: %s; set XDG_CACHE_HOME",
                                            given, strerror(errno));
    if (turn >= 0)
        close(turn);
    return is_open;
}

void cache_close(struct cache *cache)
{
    if (!cache->work)
        return;
    disk_remove(cache->work);
    close(cache->lock);
    cache->work = NULL;
}

static file_list list_packs(const struct cache *cache, struct arena *arena)
{
    file_list packs = {0};
    struct error ignored;
    folder_list(arena_format(arena, "%spacks", cache->folder), false, arena, &packs, &ignored);
    return packs;
}

/* A pack is named for its key and for a hash of its contents, so a damaged one has the wrong name.
 */
static const char *name_for(uint64_t key, const char *path, struct arena *arena)
{
    struct error ignored;
    struct bytes contents;
    const struct file *file = file_open(path, arena, &ignored);
    return file && stream_read_whole(file, arena, &contents, &ignored)
               ? arena_format(arena, "%016" PRIx64 "-%016" PRIx64 ".tar.zst", key,
                              hash_bytes(contents))
               : "";
}

bool cache_fetch(const struct cache *cache, uint64_t key, const char *path)
{
    struct arena arena = {0};
    const char *start = arena_format(&arena, "%016" PRIx64 "-", key);
    file_list packs = list_packs(cache, &arena);
    bool is_found = false;
    for (uint32_t i = 0; !is_found && i < packs.count; i++) {
        if (!bytes_has_prefix(file_name(packs.at[i]), start) || link(packs.at[i]->path, path) != 0)
            continue;
        is_found = bytes_is(file_name(packs.at[i]), name_for(key, path, &arena));
        if (!is_found) {
            unlink(path);
            unlink(packs.at[i]->path);
        }
    }
    arena_free(&arena);
    return is_found;
}

struct kept_pack {
    const char *path;
    int64_t size, last_use;
};

static int latest_first(const void *first, const void *second)
{
    return ORDER_OF(((const struct kept_pack *)second)->last_use,
                    ((const struct kept_pack *)first)->last_use);
}

/* Each use of a pack makes a link to it, which sets the time of its last change of status. */
void cache_store(const struct cache *cache, uint64_t key, const char *path)
{
    struct arena arena = {0};
    VECTOR(struct kept_pack) kept = {0};
    const char *name = name_for(key, path, &arena);
    bool is_stored = link(path, arena_format(&arena, "%spacks/%s", cache->folder, name)) == 0;
    file_list packs = is_stored ? list_packs(cache, &arena) : (file_list){0};
    struct stat status;
    for (uint32_t i = 0; i < packs.count; i++)
        if (!bytes_is(file_name(packs.at[i]), name) && stat(packs.at[i]->path, &status) == 0)
            VECTOR_PUSH(kept,
                        (struct kept_pack){packs.at[i]->path, status.st_size, status.st_ctime});
    VECTOR_SORT(kept, latest_first);
    int64_t size = stat(path, &status) == 0 ? status.st_size : 0;
    for (uint32_t i = 0; i < kept.count; i++)
        if ((size += kept.at[i].size) > MOST_BYTES)
            unlink(kept.at[i].path);
    free(kept.at);
    arena_free(&arena);
}
