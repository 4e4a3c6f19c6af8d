/* A loader turns one file format into entities and items. It checks every offset it follows, never
 * prints, and on failure leaves only the message in `error`, to which its caller adds the file. */
#ifndef LOADERS_FORMATS_LOADER_H
#define LOADERS_FORMATS_LOADER_H

#include "loaders/images/image.h"

struct loader {

    bool (*recognises)(struct bytes head);
    bool (*load)(const struct load *load, struct error *error);
    image_reader *read_image; /* if it can be the executable that an mstat describes */
    bool streams;             /* it reads `file` itself, and gets no contents */
    bool in_bundles;          /* its items sum to the file's size, so it can open in a bundle */
};

/* The loader for a file that begins so, or NULL. */
const struct loader *loader_for(struct bytes head);

/* The loader for a file, by its first bytes. NULL with a message if there is none. */
const struct loader *loader_find(const struct file *file, struct error *error);

bool loader_run(const struct loader *loader, struct build *build, const struct file *file,
                entity_id parent, struct error *error);

#endif
