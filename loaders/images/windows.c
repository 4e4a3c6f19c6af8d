/* A native PE image: its sections. Its symbols are in a PDB, which whybig does not read. */
#include "loaders/images/pe.h"
#include "loaders/images/readers.h"

/* Microsoft's linker merges the managed code into .text, but lists where each input section went.
 * Each entry of that list is an address, a size and a name, padded to four bytes. */
static struct address_range find_managed_group(struct cursor list)
{
    cursor_u32(&list);
    while (cursor_more(&list)) {
        struct pe_range range = pe_read_range(&list);
        struct bytes name = cursor_string(&list);
        cursor_take(&list, -(name.size + 1) % 4);
        if (bytes_is(name, ".managedcode$I"))
            return (struct address_range){range.address, range.size};
    }
    return (struct address_range){0};
}

static struct address_range find_managed_code(const struct pe *pe)
{
    enum { ENTRY_SIZE = 28, KIND_OFFSET = 12, GROUPS = 13 };
    for (uint32_t i = 0; i < pe->section_count; i++)
        if (bytes_is(pe->sections[i].name, ".managed"))
            return (struct address_range){pe->sections[i].address, pe->sections[i].memory_size};
    for (struct cursor entries = pe_within(pe, pe->directories[DIRECTORY_DEBUG]);
         cursor_more(&entries);) {
        struct cursor entry = cursor_at(cursor_take(&entries, ENTRY_SIZE), KIND_OFFSET);
        uint32_t kind = cursor_u32(&entry);
        uint32_t size = cursor_u32(&entry);
        if (kind == GROUPS)
            return find_managed_group(pe_within(pe, (struct pe_range){cursor_u32(&entry), size}));
    }
    return (struct address_range){0};
}

/* The records come in blocks, one for each page. Each has a kind and an offset in that page. */
static void add_relocations(struct image *image, const struct pe *pe)
{
    enum { BLOCK_HEADER = 8, OFFSET_BITS = 12, POINTER = 10 };
    struct pe_range table = pe->directories[DIRECTORY_RELOCATIONS];
    const struct region *region = image_region_at(image, table.address);
    for (struct cursor blocks = pe_within(pe, table); region && cursor_more(&blocks);) {
        struct pe_range page = pe_read_range(&blocks);
        struct cursor records = cursor_part(&blocks, (uint64_t)page.size - BLOCK_HEADER);
        while (cursor_more(&records)) {
            uint16_t record = cursor_u16(&records);
            uint32_t address = page.address + (record & ((1U << OFFSET_BITS) - 1));
            struct cursor pointer = pe_at(pe, address);
            if (record >> OFFSET_BITS == POINTER)
                VECTOR_PUSH(image->relocations,
                            (struct relocation){.address = address,
                                                .target = cursor_u64(&pointer) - pe->base,
                                                .region = (uint32_t)(region - image->regions.at),
                                                .size = sizeof record});
        }
    }
}

bool windows_read(struct image *image, struct error *error)
{
    enum { X64 = 0x8664, ARM64 = 0xaa64 };
    struct pe pe;
    image->format = FORMAT_PE;
    if (!image_need_part(image, image->contents, error) || !pe_read(image->contents, &pe, error))
        return false;
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[PE Headers]"),
                                                .file_size = pe.header_size,
                                                .memory_size = pe.header_size});
    for (uint32_t i = 0; i < pe.section_count; i++) {
        const struct pe_section *section = &pe.sections[i];
        VECTOR_PUSH(image->regions, (struct region){.name = section->name,
                                                    .offset = section->offset,
                                                    .file_size = section->file_size,
                                                    .address = section->address,
                                                    .memory_size = section->memory_size,
                                                    .is_code = section->is_code});
    }
    struct pe_range certificate = pe.directories[DIRECTORY_CERTIFICATE];
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("Certificate"),
                                                .offset = certificate.address,
                                                .file_size = certificate.size});
    /* Nothing names the code of any other program, so its processor does not matter. */
    image->managed_code = find_managed_code(&pe);
    if (image->managed_code.size)
        image->processor = pe.machine == X64     ? PROCESSOR_X64
                           : pe.machine == ARM64 ? PROCESSOR_ARM64
                                                 : PROCESSOR_OTHER;
    if (image->wants_details && image->processor != PROCESSOR_OTHER)
        add_relocations(image, &pe);
    return true;
}
