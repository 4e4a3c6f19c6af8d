/* Where a zip's members lie and their packed sizes, which libarchive does not tell. */
#ifndef LOADERS_CONTAINERS_ZIP_INDEX_H
#define LOADERS_CONTAINERS_ZIP_INDEX_H

#include "loaders/bytes/file.h"

struct zip_entry {
    int64_t offset, packed;
};

struct zip_index {
    VECTOR(struct zip_entry) entries;
};

void zip_index_read(struct zip_index *index, const struct file *file);

/* The member whose data is at `position`. */
struct zip_entry zip_index_find(const struct zip_index *index, int64_t position);

#endif
