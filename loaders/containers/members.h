/* The members of a binary container, as its index gives them. */
#ifndef LOADERS_CONTAINERS_MEMBERS_H
#define LOADERS_CONTAINERS_MEMBERS_H

#include "loaders/bytes/file.h"
#include "model/base/map.h"

/* Start one with `container` and `arena`. */
struct member_list {
    const struct file *container;
    struct arena *arena;
    VECTOR(const struct file *) all;
    struct map paths;
    int64_t taken; /* of the container's bytes */
    bool is_damaged;
};

/* `packed` is 0 for one that is stored, and otherwise the size of its deflated form. */
void member_list_add(struct member_list *list, struct bytes name, uint64_t offset, uint64_t size,
                     uint64_t packed);

/* Frees the list. It fails unless the index `was_read`, and the members all fit the container. */
bool member_list_end(struct member_list *list, bool was_read, file_list *members,
                     struct error *error);

/* Up to `size` bytes of a file that can be sought in; fewer if it has no more, or cannot be read.
 */
struct bytes member_read_part(const struct file *file, uint64_t offset, size_t size,
                              struct arena *arena);

#endif
