/* A binary's code, and what is at each of its addresses. */
#ifndef LOADERS_CODE_LABELS_H
#define LOADERS_CODE_LABELS_H

#include "loaders/images/image_note.h"

#define NEEDS_SYMBOLS                                                                              \
    "it needs the executable's symbols; put its .dbg or .dSYM beside it, or give --debug-file"

#define STATICS_PREFIX "__NONGCSTATICS"

struct label {
    uint64_t address;
    struct bytes symbol; /* empty where the item's name says it all */
    uint32_t size;
    item_id item;     /* what it is, or is for; may be NO_ITEM */
    uint32_t aliases; /* how many of the labels before it are other names for its address */
};

struct code_image {
    struct image image;
    item_id first, end;
    VECTOR(struct label) labels; /* by address */
    uint32_t *item_labels;       /* by item, from `first`: that of its code, or UINT32_MAX */
};

/* Free the image either way. */
bool labels_read(struct code_image *code, const struct image_note *note, struct build *build,
                 struct error *error);
void labels_free(struct code_image *code);

/* NULL if the address is in none. */
const struct label *labels_find(const struct code_image *code, uint64_t address);

/* Whether it is a table of addresses, whose slots are numbered as they happen to be needed. So is
 * what has no label. */
bool label_is_table(const struct label *label);

/* An item's instructions; empty if it has none. */
struct bytes labels_code_of(const struct code_image *code, const struct build *build, item_id item,
                            uint64_t *address);

/* The same in any build that has that thing. A generic's copies are alike in `shape`. */
uint64_t label_key(const struct build *build, const struct label *label, bool is_shape);
void label_write(const struct code_image *code, const struct build *build,
                 const struct label *label, bool is_shape, struct text *text);

#endif
