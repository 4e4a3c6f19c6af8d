/* The formats of native binaries: how each is known by its first bytes, and its reader. */
#ifndef LOADERS_IMAGES_READERS_H
#define LOADERS_IMAGES_READERS_H

#include "loaders/bytes/cursor.h"
#include "loaders/images/image.h"

bool elf_recognises(struct bytes head);
bool macho_recognises(struct bytes head);
bool universal_recognises(struct bytes head);
bool wasm_recognises(struct bytes head);

image_reader elf_read, macho_read, wasm_read, windows_read;

/* A Java class file has a universal binary's magic, and 45 or more in place of the count. */
enum { MOST_SLICES = 30 };

struct slice {
    uint32_t processor, subtype;
    struct cursor contents; /* failed if it lies beyond the file */
};

/* Returns how many there are: none, if it is not a universal binary. */
uint32_t universal_slices(struct bytes contents, struct slice slices[MOST_SLICES]);

/* The slice for a processor. Anything but a universal binary is returned whole. */
struct bytes universal_slice(struct bytes contents, uint32_t processor, uint32_t subtype);
const char *universal_slice_name(struct slice slice, struct arena *arena);

/* The Webcil assembly that a WebAssembly module wraps; empty if there is none. */
struct bytes wasm_find_webcil(struct bytes contents);

#endif
