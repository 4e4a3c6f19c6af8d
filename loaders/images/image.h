/* A native binary as its format's reader describes it: regions of the file, and symbols in them. */
#ifndef LOADERS_IMAGES_IMAGE_H
#define LOADERS_IMAGES_IMAGE_H

#include "loaders/bytes/cursor.h"
#include "loaders/input/load.h"
#include "model/base/sort.h"

struct stream;

struct region {
    struct bytes name; /* as bloaty calls it */
    uint64_t offset, file_size, address, memory_size;
    bool is_code, is_writable;
};

/* By its name, or else by its flags. */
enum area region_area(const struct region *region);

struct symbol {
    struct bytes name; /* empty where only the start of something is known */
    uint32_t region;
    uint64_t offset; /* within the region */
    uint64_t size;   /* 0 if it runs up to the next symbol */
};

/* A pointer that the system's loader fills in, and the record that tells it to. */
struct relocation {
    uint64_t address, target;
    uint32_t region, size; /* of the record */
};

/* The part of an unwind table that describes one function. */
struct unwind_record {
    uint64_t function; /* its address */
    uint32_t region;
    uint32_t offset, size; /* within the region */
    uint32_t length;       /* of the function, or 0 if the record does not say */
    /* Addresses, or 0: of what the language keeps for the function, which for .NET is its GC info;
     * and on Windows of the system's own unwind data, which that follows. */
    uint64_t language_data, system_data;
};

struct address_range {
    uint64_t start, size;
};

static inline bool range_has(struct address_range range, uint64_t address)
{
    return address - range.start < range.size;
}

/* Some of a WebAssembly module's first memory, as its Data section fills it. */
struct data_segment {
    uint32_t address;
    uint32_t offset; /* within that section */
    struct bytes contents;
};

#define WASM_DATA_REGION "Data"
#define SIGNATURE_REGION "Code Signature"

#define FORMAT_ELF "ELF"
#define FORMAT_MACHO "Mach-O"
#define FORMAT_PE "PE"
#define FORMAT_WASM "WebAssembly"

/* The processors whose code whybig can follow. */
enum processor { PROCESSOR_OTHER, PROCESSOR_X64, PROCESSOR_ARM64 };

struct image {
    struct bytes contents;
    const struct load *load; /* where to look for symbols; NULL if they are not wanted */
    struct arena *names;     /* keeps those that come from a debug file */
    VECTOR(struct region) regions;
    VECTOR(struct symbol) symbols;
    bool wants_details; /* the relocations, and symbols in code that have no size */
    VECTOR(struct relocation) relocations;  /* an ELF or PE file's, and only within the image */
    VECTOR(struct unwind_record) unwinding; /* once unwind_read has been called */
    VECTOR(struct data_segment) segments;   /* only a WebAssembly module's */
    struct stream *unread; /* if set, `contents` is zeroes but for what image_need has asked for */
    struct address_range managed_code; /* where Native AOT has put its methods, if anywhere */
    const char *format;
    enum processor processor;
    bool underscored;   /* C++ names begin __Z */
    struct arena arena; /* for the names of regions */
};

typedef bool image_reader(struct image *image, struct error *error);

/* Starts an image of which only parts are wanted. That reads little of a plain file. */
bool image_open(struct image *image, const struct file *file, struct error *error);

/* Call one of these for each part of the file before looking at it. */
bool image_need(const struct image *image, uint64_t offset, uint64_t size, struct error *error);
bool image_need_part(const struct image *image, struct bytes part, struct error *error);

struct platform image_platform(const struct image *image);

/* What a region has both in the file and in memory. */
struct bytes region_contents(const struct image *image, const struct region *region);

/* The region that has the address in memory, or NULL. */
const struct region *image_region_at(const struct image *image, uint64_t address);

/* The region that has this byte of the file and is loaded into memory, or NULL. */
const struct region *image_region_in_file(const struct image *image, uint64_t offset);

/* The file's bytes from an address to the end of its region. It has failed if there are none. */
struct cursor image_cursor_at(const struct image *image, uint64_t address);

static inline uint64_t symbol_address(const struct image *image, const struct symbol *symbol)
{
    return image->regions.at[symbol->region].address + symbol->offset;
}

/* The symbols by region, and then by address. Each entry's value is a symbol's index. Free it. */
struct sort_entry *image_order_symbols(const struct image *image);

/* The first region whose name ends so, or NULL. */
const struct region *image_find_region(const struct image *image, const char *name);

/* Reads the regions, and makes them cover the file exactly once: an overlap goes to the first, and
 * gaps become one more region. Free the image either way. */
bool image_read(struct image *image, image_reader *reader, struct error *error);
void image_free(struct image *image);

#endif
