/* A binary that a build was read from, so that its code can be read later. */
#ifndef LOADERS_IMAGES_IMAGE_NOTE_H
#define LOADERS_IMAGES_IMAGE_NOTE_H

#include "loaders/images/image.h"

struct image_note {
    struct load load; /* with no build; and with only the size of contents that were not kept */
    image_reader *reader;
    item_id first, end; /* its items */
    const struct image_note *next;
};

/* For the build's items from `first` on. */
static inline void image_note_add(const struct load *load, image_reader *reader, item_id first)
{
    struct image_note *note = arena_zeroed(load->build->arena, 1, sizeof *note);
    *note = (struct image_note){.load = *load,
                                .reader = reader,
                                .first = first,
                                .end = (item_id)load->build->items.count,
                                .next = load->build->origin->images};
    note->load.build = NULL;
    load->build->origin->images = note;
}

#endif
