/* A container lists its members, and each member says how it is opened. Containers are known by
 * their content, they nest, and nothing is extracted to disk. */
#ifndef LOADERS_CONTAINERS_CONTAINER_H
#define LOADERS_CONTAINERS_CONTAINER_H

#include "loaders/bytes/file.h"

struct container_format {
    bool (*recognises)(const struct file *file, struct bytes head);
    /* If set, a file must also have an index, and this gives its offset, or 0. */
    uint64_t (*find_index)(const struct file *file);
    /* Gives every member, however deep, sorted by path. Each path goes on from the file's. */
    bool (*list)(const struct file *file, struct arena *arena, file_list *members,
                 struct error *error);
    const char *rest; /* if set, all its bytes count, and this is the row for those of no member */
    bool needs_seeking; /* so one that comes packed is first unpacked into memory */
    bool opens_in_bundles;
};

/* The file, or its unpacked form if it is compressed. */
const struct file *container_unpack(const struct file *file, struct arena *arena,
                                    struct error *error);

/* Unpacks `*file`. If that is a container, sets `*format` and lists it; if not, `*format` is NULL.
 */
bool container_open(const struct file **file, struct arena *arena,
                    const struct container_format **format, file_list *members,
                    struct error *error);

/* The same for a bundle's file, which is a container only if it is one that opens there. */
bool container_open_in_bundle(const struct file **file, struct arena *arena,
                              const struct container_format **format, file_list *members,
                              struct error *error);

/* A file like `file` that has been read into memory. NULL on failure. */
const struct file *container_in_memory(const struct file *file, struct arena *arena,
                                       struct error *error);

/* Its name, less any .br or .gz. */
static inline struct bytes container_plain_name(const struct file *file)
{
    struct bytes name = file_name(file);
    if (!bytes_strip_suffix(&name, ".br"))
        bytes_strip_suffix(&name, ".gz");
    return name;
}

/* For a .br or .gz that a web server may send in place of the file beside it: that file, or where
 * there are only those two, the .br. Otherwise NULL. */
const struct file *container_original(const struct file *file, struct arena *arena);

/* The same for one of a sorted list: the original's place in it, or `members.count`. */
uint32_t container_original_index(file_list members, uint32_t copy, struct arena *arena);

/* The files in the same folder as `file`, on disk or in a container. */
file_list container_neighbours(const struct file *file, struct arena *arena);

#endif
