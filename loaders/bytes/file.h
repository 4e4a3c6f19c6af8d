/* Something that can be read: a file on disk, bytes that came down a pipe, or a member of a
 * container. A file on disk is known as it was when found; reading it after a change is an error.
 */
#ifndef LOADERS_BYTES_FILE_H
#define LOADERS_BYTES_FILE_H

#include "model/base/arena.h"
#include "model/base/error.h"

#include <sys/stat.h>

struct stamp {
    uint64_t device, inode;
    int64_t size, seconds, nanoseconds;
};

struct file;
struct pack_record;

typedef struct {
    const struct file **at;
    uint32_t count;
} file_list;

/* How to read a member out of its container. Any number of threads may each have one open. */
struct member_access {
    void *(*open)(const struct file *member, struct error *error); /* NULL on failure */
    int64_t (*read)(void *opened, char *buffer, size_t size, struct error *error); /* or -1 */
    void (*close)(void *opened);
    /* Optional beside those: it unpacks the whole member at once. */
    bool (*unpack)(const struct file *member, struct arena *arena, struct bytes *contents,
                   struct error *error);
};

struct file {
    const char *path; /* a member's goes on from its container's */
    int64_t size;     /* -1 if it is known only once it has been unpacked */
    int64_t packed;   /* in a container that compresses each member; else 0 */
    const char *link; /* where a symbolic link points */
    bool is_folder;
    bool is_unpacked_form; /* of its container, which is a compressed file */
    bool is_undated;       /* in a compressed POSIX tar, with no time and no owner */

    struct bytes contents; /* if it is in memory */
    struct stamp stamp;    /* if it is on disk */
    uint64_t index_offset; /* if it is a container whose index had to be searched for */

    /* If it is a member, or the unpacked form of a compressed file: */
    const struct file *container;
    const struct member_access *access;
    int64_t offset;            /* in the container */
    const file_list *siblings; /* all the members */

    /* If it is in a pack, at any depth; see loaders/containers/pack_record.h: */
    const struct pack_record *pack;
    const struct file *stand_in; /* the member of the pack that is read in its place */
    uint8_t marks;               /* of enum pack_mark */
};

/* `-`, or a path that is neither a regular file nor a folder, is read to its end at once. */
const struct file *file_open(const char *path, struct arena *arena, struct error *error);

/* A regular file, folder or symbolic link on disk. The path must live as long as the arena. */
struct file *file_on_disk(const char *path, const struct stat *status, struct arena *arena);

/* The file at `path`, on disk or in the same archive as `file`; NULL if there is none. */
const struct file *file_near(const struct file *file, const char *path, struct arena *arena);

/* For a file on disk, its path from the root, through the real folder that it is in. */
const char *file_whole_path(const struct file *file, struct arena *arena);

/* The file itself, or what it links to. NULL if that is not a file. */
const struct file *file_follow(const struct file *file, struct arena *arena);

/* The form of a file that lies among others: the compressed one, if it has been unpacked. */
const struct file *file_as_stored(const struct file *file);

/* Sorts by path, keeps the last of any with one path, and hands the array to the arena. */
file_list file_list_adopt(const struct file **files, uint32_t count, struct arena *arena);

/* Its place in a sorted list, or NULL. */
const struct file *const *file_list_find(file_list files, const char *path);

struct stamp stamp_of(const struct stat *status);

/* What macOS adds to folders and archives. */
bool file_is_macos_metadata(struct bytes path);

static inline struct bytes file_name(const struct file *file)
{
    return bytes_after_last(bytes_of(file->path), '/');
}

/* The path up to the name, with its slash. */
static inline struct bytes file_folder(const struct file *file)
{
    return bytes_take(bytes_of(file->path), strlen(file->path) - file_name(file).size);
}

/* The folder that holds a file or a folder, with its slash. */
static inline struct bytes file_parent(struct bytes path)
{
    bytes_strip_suffix(&path, "/");
    return bytes_take(path, path.size - bytes_after_last(path, '/').size);
}

#endif
