/* Native binaries. Every byte of the file becomes part of one item. */
#ifndef LOADERS_FORMATS_BINARY_LOADER_H
#define LOADERS_FORMATS_BINARY_LOADER_H

#include "loaders/formats/loader.h"

extern const struct loader elf_loader, macho_loader, universal_loader, wasm_loader;

/* Adds the binary that `reader` finds in the load's contents: sections and symbols, with owners. */
bool binary_load(const struct load *load, image_reader *reader, struct error *error);

#endif
