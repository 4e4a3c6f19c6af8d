/* A native binary as its format's reader describes it: regions of the file, and symbols in them. */
#ifndef LOADERS_IMAGES_IMAGE_H
#define LOADERS_IMAGES_IMAGE_H

#include "loaders/input/load.h"

struct stream;

struct region {
    struct bytes name; /* as bloaty calls it */
    uint64_t offset, file_size, address, memory_size;
    bool is_code;
};

/* By its name, or else by its flags. */
enum area region_area(const struct region *region);

struct symbol {
    struct bytes name;
    uint32_t region;
    uint64_t offset; /* within the region */
    uint64_t size;   /* 0 if it runs up to the next symbol */
};

struct image {
    struct bytes contents;
    /* Where to look for symbols, and where their names are kept. NULL if they are not wanted. */
    const struct load *load;
    VECTOR(struct region) regions;
    VECTOR(struct symbol) symbols;
    struct stream *unread; /* if set, `contents` is zeroes but for what image_need has asked for */
    bool underscored;      /* C++ names begin __Z */
    struct arena arena;    /* for the names of regions */
};

typedef bool image_reader(struct image *image, struct error *error);

/* Starts an image of which only the regions are wanted. That reads little of a plain file. */
bool image_open(struct image *image, const struct file *file, struct error *error);

/* A reader calls this for each part of the file that it needs to find the regions. */
bool image_need(const struct image *image, uint64_t offset, uint64_t size, struct error *error);

/* Reads the regions, and makes them cover the file exactly once: an overlap goes to the first, and
 * gaps become one more region. Free the image either way. */
bool image_read(struct image *image, image_reader *reader, struct error *error);
void image_free(struct image *image);

#endif
