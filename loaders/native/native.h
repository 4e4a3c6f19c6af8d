/* Native binaries. Every byte of the file becomes part of one item. */
#ifndef LOADERS_NATIVE_NATIVE_H
#define LOADERS_NATIVE_NATIVE_H

#include "loaders/native/image.h"

extern const struct loader elf_loader, macho_loader, universal_loader, wasm_loader;

image_reader elf_read, macho_read, wasm_read, windows_read;

/* Adds the binary that `reader` finds in the load's contents: sections and symbols, with owners. */
bool image_load(const struct load *load, image_reader *reader, struct error *error);

/* The slice of a universal binary for a processor. Anything else is returned whole. */
struct bytes universal_slice(struct bytes contents, uint32_t processor, uint32_t subtype);

#endif
