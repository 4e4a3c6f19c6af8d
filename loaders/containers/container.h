/* A container lists its members, and each member says how it is opened. Containers are known by
 * their content, they nest, and nothing is extracted to disk. */
#ifndef LOADERS_CONTAINERS_CONTAINER_H
#define LOADERS_CONTAINERS_CONTAINER_H

#include "loaders/bytes/file.h"

struct container_format {
    bool (*recognises)(const struct file *file, struct bytes head);
    /* Gives every member, however deep, sorted by path. Each path goes on from the file's. */
    bool (*list)(const struct file *file, struct arena *arena, file_list *members,
                 struct error *error);
    bool needs_seeking; /* so one that comes packed is first unpacked into memory */
    bool is_binary;     /* all its bytes count, its own too, and its members are always opened */
};

/* The file, or its unpacked form if it is gzip or zstd. */
const struct file *container_unpack(const struct file *file, struct arena *arena,
                                    struct error *error);

/* Unpacks `*file`. If that is a container, sets `*format` and lists it; if not, `*format` is NULL.
 */
bool container_open(const struct file **file, struct arena *arena,
                    const struct container_format **format, file_list *members,
                    struct error *error);

/* The files in the same folder as `file`, on disk or in a container. */
file_list container_neighbours(const struct file *file, struct arena *arena);

#endif
