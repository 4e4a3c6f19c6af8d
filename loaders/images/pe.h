/* The container of a Windows binary, an assembly or an mstat; and Webcil, which stands in for it.
 */
#ifndef LOADERS_IMAGES_PE_H
#define LOADERS_IMAGES_PE_H

#include "loaders/bytes/cursor.h"
#include "model/base/error.h"

enum { PE_MOST_SECTIONS = 96 };

enum pe_directory {
    DIRECTORY_EXPORTS = 0,
    DIRECTORY_RESOURCES = 2,
    DIRECTORY_EXCEPTIONS = 3,
    DIRECTORY_CERTIFICATE = 4, /* its address is a file offset */
    DIRECTORY_RELOCATIONS = 5,
    DIRECTORY_DEBUG = 6,
    DIRECTORY_CLI = 14,
    DIRECTORIES = 16,
};

struct pe_range {
    uint32_t address, size;
};

struct pe_section {
    struct bytes name;
    uint32_t memory_size, address, file_size, offset;
    bool is_code;
};

struct pe {
    struct bytes file;
    uint16_t machine;
    uint64_t base; /* of a 64-bit image: what its pointers add to an address */
    uint32_t header_size;
    struct pe_range directories[DIRECTORIES];
    struct pe_section sections[PE_MOST_SECTIONS];
    uint32_t section_count;
};

/* Both check that every section lies within the file. */
bool pe_read(struct bytes file, struct pe *pe, struct error *error);
bool pe_read_webcil(struct bytes payload, struct pe *pe, struct error *error);

/* From an address to the end of its section. */
struct cursor pe_at(const struct pe *pe, uint32_t address);
struct cursor pe_within(const struct pe *pe, struct pe_range range);

static inline struct pe_range pe_read_range(struct cursor *cursor)
{
    uint32_t address = cursor_u32(cursor);
    return (struct pe_range){address, cursor_u32(cursor)};
}

#endif
