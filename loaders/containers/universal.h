/* A universal binary: one Mach-O file, or static library, for each processor. */
#ifndef LOADERS_CONTAINERS_UNIVERSAL_H
#define LOADERS_CONTAINERS_UNIVERSAL_H

#include "loaders/bytes/cursor.h"
#include "model/base/arena.h"
#include "model/base/error.h"

bool universal_recognises(struct bytes head);

/* A Java class file has a universal binary's magic, and 45 or more in place of the count. */
enum { MOST_SLICES = 30 };

struct slice {
    uint32_t processor, subtype;
    uint64_t offset;
    struct cursor contents; /* failed if it lies beyond the file */
};

/* Returns how many there are: none, if it is not a universal binary. */
uint32_t universal_slices(struct bytes contents, struct slice slices[MOST_SLICES]);

/* Fails if they are not all in the file. */
bool universal_check(struct bytes contents, const struct slice *slices, uint32_t count,
                     struct error *error);

/* The slice for a processor. Anything but a universal binary is returned whole. */
struct bytes universal_slice(struct bytes contents, uint32_t processor, uint32_t subtype);
const char *universal_slice_name(struct slice slice, struct arena *arena);

#endif
