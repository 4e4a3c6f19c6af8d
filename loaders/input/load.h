/* One file on its way into a build. */
#ifndef LOADERS_INPUT_LOAD_H
#define LOADERS_INPUT_LOAD_H

#include "loaders/input/origin.h"

struct load {
    struct build *build;
    const struct file *file;
    struct bytes contents; /* they live as long as the build */
    size_t start;          /* of the contents, in the file */
    entity_id parent;      /* what to add below; NO_ENTITY unless the file is in a bundle */
};

/* How much of a file says what its format is. */
enum { HEAD_SIZE = 4096 };

/* Where some of the contents lie in the file, for an item's `offset`. */
static inline uint32_t load_offset(const struct load *load, const char *at)
{
    return (uint32_t)(load->start + (size_t)(at - load->contents.at));
}

#endif
