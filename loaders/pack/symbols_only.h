/* Takes the DWARF, which whybig never reads, out of a debug file. */
#ifndef LOADERS_PACK_SYMBOLS_ONLY_H
#define LOADERS_PACK_SYMBOLS_ONLY_H

#include "model/base/text.h"

/* Writes a debug file that has only its headers, identity and symbols. Of a universal one, that is
 * the slice for `processor`. False if it is no ELF or Mach-O file of 64 bits. */
bool symbols_only_write(struct bytes debug_file, const char *processor, struct text *out);

#endif
