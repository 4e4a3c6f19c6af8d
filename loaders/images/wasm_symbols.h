/* The .js.symbols file that has the names of a stripped WebAssembly module's functions. */
#ifndef LOADERS_IMAGES_WASM_SYMBOLS_H
#define LOADERS_IMAGES_WASM_SYMBOLS_H

#include "loaders/images/image.h"

/* Names the image's symbols, which are its functions in order, if such a file is beside it. One
 * that is damaged or from another build is not used, and the build has a note. */
void wasm_symbols_read(struct image *image, uint64_t imported);

#endif
