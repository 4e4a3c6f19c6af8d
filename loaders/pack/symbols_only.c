#include "loaders/pack/symbols_only.h"

#include "loaders/bytes/cursor.h"
#include "loaders/containers/universal.h"

#include <gelf.h>

static void put_number(struct text *out, size_t at, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size && at + i < out->size; i++)
        out->at[at + i] = (char)(number >> 8 * i);
}

static uint64_t number_at(struct bytes contents, size_t at, size_t size)
{
    struct cursor cursor = cursor_at(contents, at);
    return cursor_number(&cursor, size);
}

/* Appends `part` at a multiple of eight bytes, and returns its offset. */
static size_t add_aligned(struct text *out, struct bytes part)
{
    while (out->size % sizeof(uint64_t))
        text_add_char(out, '\0');
    text_add(out, part);
    return out->size - part.size;
}

/* Only a 64-bit, little-endian file is written, so its headers have the layout of libelf's. */
static bool write_elf(struct bytes file, struct text *out)
{
    GElf_Ehdr header = {0};
    if (bytes_has_prefix(file, "\177ELF\2\1") && file.size >= sizeof header)
        memcpy(&header, file.at, sizeof header);
    struct bytes table =
        cursor_within(file, header.e_shoff, header.e_shnum * sizeof(GElf_Shdr)).rest;
    if (table.size == 0)
        return false;
    text_add(out, bytes_take(file, sizeof header));
    GElf_Shdr *sections = memory_copy(table.at, header.e_shnum, sizeof *sections);
    for (GElf_Shdr *section = sections + 1; section < sections + header.e_shnum; section++) {
        uint32_t type = section->sh_type;
        struct bytes contents = cursor_within(file, section->sh_offset, section->sh_size).rest;
        bool is_read = (type == SHT_SYMTAB || type == SHT_STRTAB || type == SHT_NOTE) &&
                       out->size <= file.size;
        section->sh_offset = is_read ? add_aligned(out, contents) : 0;
        section->sh_type = is_read ? type : SHT_NOBITS;
    }
    header.e_phoff = header.e_phnum = 0;
    header.e_shoff = add_aligned(out, (struct bytes){(const char *)sections, table.size});
    memcpy(out->at, &header, sizeof header);
    free(sections);
    return true;
}

static bool write_macho(struct bytes file, struct text *out)
{
    enum { HEADER = 32, COMMANDS_SIZE = 20, SYMBOL_TABLE = 2, SEGMENT = 0x19, SYMBOL = 16 };
    enum { SYMBOLS_AT = 8, SYMBOL_COUNT = 12, STRINGS_AT = 16, STRINGS_SIZE = 20 };
    enum { FILE_OFFSET = 40, FILE_SIZE = 48, SECTIONS = 72, SECTION = 80, SECTION_OFFSET = 48 };
    if (!bytes_has_prefix(file, "\xcf\xfa\xed\xfe"))
        return false;
    struct bytes head = bytes_take(file, HEADER + number_at(file, COMMANDS_SIZE, 4));
    text_add(out, head);
    for (size_t at = HEADER, size;
         (size = number_at(head, at + 4, 4)) != 0 && out->size <= file.size; at += size) {
        if (number_at(head, at, 4) == SEGMENT) {
            put_number(out, at + FILE_OFFSET, 0, 8);
            put_number(out, at + FILE_SIZE, 0, 8);
            for (size_t section = SECTIONS; section < size && at + section < head.size;
                 section += SECTION)
                put_number(out, at + section + SECTION_OFFSET, 0, 4);
        } else if (number_at(head, at, 4) == SYMBOL_TABLE) {
            struct bytes symbols = cursor_within(file, number_at(head, at + SYMBOLS_AT, 4),
                                                 number_at(head, at + SYMBOL_COUNT, 4) * SYMBOL)
                                       .rest;
            struct bytes strings = cursor_within(file, number_at(head, at + STRINGS_AT, 4),
                                                 number_at(head, at + STRINGS_SIZE, 4))
                                       .rest;
            put_number(out, at + SYMBOLS_AT, add_aligned(out, symbols), 4);
            put_number(out, at + STRINGS_AT, add_aligned(out, strings), 4);
        }
    }
    return true;
}

bool symbols_only_write(struct bytes debug_file, const char *processor, struct text *out)
{
    struct slice slices[MOST_SLICES];
    struct arena arena = {0};
    uint32_t count = processor ? universal_slices(debug_file, slices) : 0;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(universal_slice_name(slices[i], &arena),
                   strcmp(processor, "x64") == 0 ? "x86_64" : processor) == 0)
            debug_file = slices[i].contents.rest;
    arena_free(&arena);
    return write_elf(debug_file, out) || write_macho(debug_file, out);
}
