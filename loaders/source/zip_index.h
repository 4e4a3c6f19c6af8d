/* The packed sizes of a zip's members, which libarchive does not tell. */
#ifndef LOADERS_SOURCE_ZIP_INDEX_H
#define LOADERS_SOURCE_ZIP_INDEX_H

#include "loaders/source/file.h"

struct zip_entry {
    int64_t offset, packed;
};

struct zip_index {
    VECTOR(struct zip_entry) entries;
};

/* It stays empty for anything but a zip of under 4 GiB. */
void zip_index_read(struct zip_index *index, const struct file *file);

/* Of the member whose data is at `position`; 0 if the index is empty. */
int64_t zip_index_packed_size(const struct zip_index *index, int64_t position);

#endif
