#include "loaders/images/pe.h"

enum { PE32_PLUS = 0x20b, SECTION_EXECUTES = 0x20000000 };

static bool read_sections(struct cursor *cursor, struct pe *pe, bool named, struct error *error)
{
    if (pe->section_count > PE_MOST_SECTIONS)
        return error_set(error, "the file is damaged: it declares %u sections", pe->section_count);
    for (uint32_t i = 0; i < pe->section_count; i++) {
        struct pe_section *section = &pe->sections[i];
        section->name = cursor_padded(cursor, named ? 8 : 0);
        section->memory_size = cursor_u32(cursor);
        section->address = cursor_u32(cursor);
        section->file_size = cursor_u32(cursor);
        section->offset = cursor_u32(cursor);
        if (named) {
            cursor_take(cursor, 12);
            section->is_code = cursor_u32(cursor) & SECTION_EXECUTES;
        }
        if (section->file_size &&
            cursor_within(pe->file, section->offset, section->file_size).failed)
            cursor_fail(cursor);
    }
    pe->header_size = (uint32_t)(pe->file.size - cursor->rest.size);
    return !cursor->failed || error_set(error, "the file is cut short: its headers describe more "
                                               "than it has; build or fetch it again");
}

bool pe_read(struct bytes file, struct pe *pe, struct error *error)
{
    *pe = (struct pe){.file = file};
    struct cursor dos = cursor_at(file, 0x3c);
    struct cursor cursor = cursor_at(file, cursor_u32(&dos));
    if (cursor_u32(&cursor) != 0x4550 && !cursor.failed && !dos.failed)
        return error_set(error, "the file begins like a PE image but is not one");
    cursor.failed |= dos.failed;
    pe->machine = cursor_u16(&cursor);
    pe->section_count = cursor_u16(&cursor);
    cursor_take(&cursor, 12);
    uint16_t optional_size = cursor_u16(&cursor);
    cursor_u16(&cursor);
    struct cursor optional = cursor_part(&cursor, optional_size);
    bool is_wide = cursor_u16(&optional) == PE32_PLUS;
    cursor_take(&optional, 22);
    pe->base = cursor_u64(&optional);
    cursor_take(&optional, is_wide ? 76 : 60);
    uint32_t count = cursor_u32(&optional);
    for (uint32_t i = 0; i < count && i < DIRECTORIES; i++)
        pe->directories[i] = pe_read_range(&optional);
    struct pe_range certificate = pe->directories[DIRECTORY_CERTIFICATE];
    if (certificate.size && cursor_within(file, certificate.address, certificate.size).failed)
        cursor_fail(&cursor);
    return read_sections(&cursor, pe, true, error);
}

bool pe_read_webcil(struct bytes payload, struct pe *pe, struct error *error)
{
    *pe = (struct pe){.file = payload};
    struct cursor cursor = cursor_at(payload, 4);
    uint16_t major = cursor_u16(&cursor);
    if (major > 1)
        return error_set(error, "it is Webcil version %u, and whybig reads 0 and 1", major);
    cursor_u16(&cursor);
    pe->section_count = cursor_u16(&cursor);
    cursor_u16(&cursor);
    pe->directories[DIRECTORY_CLI] = pe_read_range(&cursor);
    pe->directories[DIRECTORY_DEBUG] = pe_read_range(&cursor);
    cursor_take(&cursor, major == 1 ? 4 : 0);
    return read_sections(&cursor, pe, false, error);
}

struct cursor pe_at(const struct pe *pe, uint32_t address)
{
    for (uint32_t i = 0; i < pe->section_count; i++) {
        const struct pe_section *section = &pe->sections[i];
        if (address >= section->address && address - section->address < section->file_size)
            return cursor_at(cursor_within(pe->file, section->offset, section->file_size).rest,
                             address - section->address);
    }
    return (struct cursor){.failed = true};
}

struct cursor pe_within(const struct pe *pe, struct pe_range range)
{
    struct cursor cursor = pe_at(pe, range.address);
    return cursor_part(&cursor, range.size);
}
