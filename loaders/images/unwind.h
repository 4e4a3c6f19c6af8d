/* Which function each part of a binary's unwind tables describes. */
#ifndef LOADERS_IMAGES_UNWIND_H
#define LOADERS_IMAGES_UNWIND_H

#include "loaders/images/image.h"

struct unwind_record {
    uint64_t function; /* its address */
    uint32_t region;
    uint32_t offset, size; /* within the region */
};

typedef VECTOR(struct unwind_record) unwind_records;

/* Each adds the records of one kind of table, if the image has it. If the table does not parse to
 * its end, it adds none and returns false. */

/* DWARF's frame descriptions, and their entries in an ELF file's index. */
bool unwind_read_frames(const struct image *image, unwind_records *records);

/* Mach-O's compact encodings. */
bool unwind_read_compact(const struct image *image, unwind_records *records);

#endif
