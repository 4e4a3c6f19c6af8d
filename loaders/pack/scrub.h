/* Turns into zeroes all of a file that no reader asks for, at every depth. The file keeps its size.
 * What is kept is listed here, so a kind of file that whybig does not know is dropped. */
#ifndef LOADERS_PACK_SCRUB_H
#define LOADERS_PACK_SCRUB_H

#include "loaders/pack/packing.h"

/* Adds the file as the member `path`, with the stand-ins for what is compressed or nested in it. */
bool scrub_add(struct packing *packing, const struct file *file, const char *path);

/* For a binary or an assembly: drops its DWARF, and its embedded PDB's source and addresses. False
 * if it is none, or too damaged for those to be found. */
bool scrub_binary(struct text *contents);

#endif
