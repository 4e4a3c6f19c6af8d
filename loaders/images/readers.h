/* The formats of native binaries: how each is known by its first bytes, and its reader. */
#ifndef LOADERS_IMAGES_READERS_H
#define LOADERS_IMAGES_READERS_H

#include "loaders/containers/universal.h"
#include "loaders/images/image.h"

bool elf_recognises(struct bytes head);
bool macho_recognises(struct bytes head);
bool wasm_recognises(struct bytes head);

image_reader elf_read, macho_read, wasm_read, windows_read;

/* What identifies the link that made a thin Mach-O file, of which the load commands are enough.
 * Stripping and signing keep it. Empty if there is none. */
struct bytes macho_uuid(struct bytes head);

/* The Webcil assembly that a WebAssembly module wraps; empty if there is none. */
struct bytes wasm_find_webcil(struct bytes contents);

#endif
