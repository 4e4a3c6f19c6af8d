/* Gives the symbols of a binary, or of a report of one, their owners. */
#ifndef LOADERS_SYMBOLS_OWNERS_H
#define LOADERS_SYMBOLS_OWNERS_H

#include "loaders/input/load.h"

/* Sets the entity and role of each item from `first` on, which has a raw row, an area and perhaps a
 * symbol. The naming scheme is known from the symbols. With no symbols at all, an item's raw row
 * stays its owner. With `has_pieces`, its code is named in another way. */
bool owners_assign(const struct load *load, item_id first, bool has_pieces, struct error *error);

#endif
