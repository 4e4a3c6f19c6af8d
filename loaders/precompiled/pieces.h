/* Parts of a file that its own tables name, where it has no symbols. They are gathered first, since
 * either all of them are used or none is. */
#ifndef LOADERS_PRECOMPILED_PIECES_H
#define LOADERS_PRECOMPILED_PIECES_H

#include "model/build/build.h"

struct piece {
    uint64_t address, size;
    entity_id entity;
    enum role role;
    bool is_part; /* it is not counted as an item */
};

typedef VECTOR(struct piece) pieces;

/* Sorts them by address, and ends each that has no size at the next, or else at `end`. Of several
 * at one address, the last has the bytes. */
void pieces_lay_out(pieces *all, uint64_t end);

/* Takes the piece out of an item, which has it at `offset` in the file, unless that has too few
 * bytes. The pieces of one entity make one item, which `carved` remembers. */
void pieces_carve(struct build *build, item_id whole, const struct piece *piece, uint32_t offset,
                  struct map *carved);

#endif
