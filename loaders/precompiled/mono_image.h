/* A Mono AOT image that has been stripped. It still has a table of its methods, in the order of its
 * assembly's, and pointers to its data.
 *
 * The assembly with the same MVID names the methods. A method runs up to the next, so it has its
 * padding. Instantiations and wrappers are one row, and the PLT and each table have theirs. */
#ifndef LOADERS_PRECOMPILED_MONO_IMAGE_H
#define LOADERS_PRECOMPILED_MONO_IMAGE_H

#include "loaders/images/image.h"
#include "loaders/precompiled/pieces.h"

/* Its methods and tables, in order; none if it is no such image, or one of an unknown version, of
 * which the build then has a note. It fails only for --assemblies. */
bool mono_image_read(const struct image *image, pieces *found, struct error *error);

/* The tables of each image that is linked into a WebAssembly module. Their addresses are offsets in
 * its Data section. */
void mono_wasm_read_tables(const struct image *image, pieces *found);

#endif
