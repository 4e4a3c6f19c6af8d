/* A native PE image: its sections. Its symbols are in a PDB, which whybig does not read. */
#include "loaders/images/pe.h"
#include "loaders/images/readers.h"

bool windows_read(struct image *image, struct error *error)
{
    struct pe pe;
    image->format = "PE";
    if (!pe_read(image->contents, &pe, error))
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
    return true;
}
