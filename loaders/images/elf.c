#include "loaders/bytes/cursor.h"
#include "loaders/images/debug_file.h"
#include "loaders/images/readers.h"

#include <gelf.h>
#include <pthread.h>

/* A section's region has the section's own index, so region 0 stands for the file's header. */
struct elf {
    Elf *handle;
    GElf_Ehdr header;
    struct bytes contents;
};

static void choose_version(void)
{
    elf_version(EV_CURRENT);
}

static bool open_elf(struct bytes contents, struct elf *elf)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_version);
    *elf = (struct elf){.handle = elf_memory((char *)contents.at, contents.size),
                        .contents = contents};
    return elf->handle && gelf_getehdr(elf->handle, &elf->header);
}

static bool read_section(const struct elf *elf, size_t index, GElf_Shdr *header)
{
    Elf_Scn *section = elf_getscn(elf->handle, index);
    return section && gelf_getshdr(section, header);
}

static struct bytes section_contents(const struct elf *elf, size_t index)
{
    GElf_Shdr header;
    if (!read_section(elf, index, &header) || header.sh_type == SHT_NOBITS)
        return BYTES("");
    return cursor_within(elf->contents, header.sh_offset, header.sh_size).rest;
}

static struct bytes section_name(const struct elf *elf, const GElf_Shdr *header)
{
    GElf_Shdr first = {0};
    size_t names = elf->header.e_shstrndx;
    if (names == SHN_XINDEX && read_section(elf, 0, &first))
        names = first.sh_link;
    return string_at(section_contents(elf, names), header->sh_name);
}

/* The index of the section with that name, or 0. */
static size_t find_section(const struct elf *elf, const char *name, GElf_Shdr *header)
{
    for (size_t index = 1; read_section(elf, index, header); index++)
        if (bytes_is(section_name(elf, header), name))
            return index;
    return 0;
}

static struct bytes named_contents(const struct elf *elf, const char *name)
{
    GElf_Shdr header;
    size_t index = find_section(elf, name, &header);
    return index ? section_contents(elf, index) : BYTES("");
}

static void add_regions(struct image *image, const struct elf *elf)
{
    const GElf_Ehdr *file = &elf->header;
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[ELF Header]"),
                                                .file_size = file->e_ehsize,
                                                .memory_size = file->e_ehsize});
    GElf_Shdr header;
    uint64_t count = 1;
    for (; read_section(elf, count, &header); count++) {
        bool in_memory = header.sh_flags & SHF_ALLOC &&
                         !(header.sh_flags & SHF_TLS && header.sh_type == SHT_NOBITS);
        VECTOR_PUSH(image->regions,
                    (struct region){section_name(elf, &header), header.sh_offset,
                                    header.sh_type == SHT_NOBITS ? 0 : header.sh_size,
                                    header.sh_addr, in_memory ? header.sh_size : 0,
                                    header.sh_flags & SHF_EXECINSTR, header.sh_flags & SHF_WRITE});
    }
    uint64_t segments = (uint64_t)file->e_phnum * file->e_phentsize;
    uint64_t sections =
        file->e_shoff ? (file->e_shnum ? file->e_shnum : count) * file->e_shentsize : 0;
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[ELF Program Headers]"),
                                                .offset = file->e_phoff,
                                                .file_size = segments,
                                                .memory_size = segments});
    VECTOR_PUSH(image->regions, (struct region){.name = BYTES("[ELF Section Headers]"),
                                                .offset = file->e_shoff,
                                                .file_size = sections});
}

/* The region of each of `source`'s sections. A debug file may number them differently. */
static uint32_t *match_sections(const struct image *image, const struct elf *source)
{
    uint32_t *regions = memory_zeroed(SHN_LORESERVE, sizeof *regions);
    struct map by_address = {0};
    for (uint32_t i = 1; i < image->regions.count; i++)
        map_add(&by_address,
                hash_join(hash_bytes(image->regions.at[i].name), image->regions.at[i].address), i);
    GElf_Shdr header;
    for (uint32_t index = 1; index < SHN_LORESERVE && read_section(source, index, &header);
         index++) {
        uint32_t region =
            source->contents.at == image->contents.at
                ? index
                : map_get(&by_address,
                          hash_join(hash_bytes(section_name(source, &header)), header.sh_addr));
        regions[index] = region != MAP_NONE && header.sh_flags & SHF_ALLOC ? region : 0;
    }
    map_free(&by_address);
    return regions;
}

static void add_symbols(struct image *image, const struct elf *source, const char *table)
{
    GElf_Shdr header;
    size_t index = find_section(source, table, &header);
    Elf_Data *data = index ? elf_getdata(elf_getscn(source->handle, index), NULL) : NULL;
    if (!data)
        return;
    struct bytes names = section_contents(source, header.sh_link);
    uint32_t *regions = match_sections(image, source);
    VECTOR_RESERVE(image->symbols, data->d_size / sizeof(GElf_Sym));
    GElf_Sym entry;
    for (int number = 1; gelf_getsym(data, number, &entry); number++) {
        GElf_Sym later;
        if (gelf_getsym(data, number + MAP_LOOKAHEAD, &later))
            bytes_expect(bytes_skip(names, later.st_name));
        unsigned type = GELF_ST_TYPE(entry.st_info);
        struct symbol symbol = {string_at(names, entry.st_name),
                                entry.st_shndx < SHN_LORESERVE ? regions[entry.st_shndx] : 0,
                                entry.st_value, entry.st_size};
        /* ARM's `$x` and `$d` mark where code and data begin, and Thumb code has an odd address. */
        if (!symbol.region || type == STT_SECTION || type == STT_FILE || type == STT_TLS ||
            !symbol.name.size || symbol.name.at[0] == '$')
            continue;
        symbol.offset &= ~(uint64_t)(source->header.e_machine == EM_ARM && type == STT_FUNC);
        symbol.offset -= image->regions.at[symbol.region].address;
        /* In code, a symbol with no size is a marker, or a method that .NET 8 generated. */
        if (symbol.size || image->wants_details || !image->regions.at[symbol.region].is_code)
            VECTOR_PUSH(image->symbols, symbol);
    }
    free(regions);
}

static void add_relocations(struct image *image, const struct elf *elf)
{
    enum { X64_RELATIVE = 8, ARM64_RELATIVE = 1027 };
    GElf_Shdr header;
    size_t index = find_section(elf, ".rela.dyn", &header);
    Elf_Data *data = index ? elf_getdata(elf_getscn(elf->handle, index), NULL) : NULL;
    GElf_Rela entry;
    for (int number = 0; data && gelf_getrela(data, number, &entry); number++)
        if (GELF_R_TYPE(entry.r_info) ==
            (image->processor == PROCESSOR_X64 ? X64_RELATIVE : ARM64_RELATIVE))
            VECTOR_PUSH(image->relocations, (struct relocation){.address = entry.r_offset,
                                                                .target = (uint64_t)entry.r_addend,
                                                                .region = (uint32_t)index,
                                                                .size = sizeof entry});
}

/* libelf looks at the section headers as it opens a file, so they are fetched before it does. */
static bool fetch_headers(const struct image *image, struct error *error)
{
    if (!image->unread)
        return true;
    struct elf elf;
    GElf_Shdr names;
    bool fetched = !open_elf(image->contents, &elf) ||
                   image_need(image, elf.header.e_shoff, UINT64_MAX, error);
    elf_end(elf.handle);
    if (open_elf(image->contents, &elf) && read_section(&elf, elf.header.e_shstrndx, &names))
        fetched = fetched && image_need(image, names.sh_offset, names.sh_size, error);
    elf_end(elf.handle);
    return fetched;
}

/* Fetches the sections that this reader looks into. */
static bool fetch_tables(const struct image *image, const struct elf *elf, struct error *error)
{
    static const char *const tables[] = {".symtab",           ".strtab",   ".dynsym",
                                         ".dynstr",           ".rela.dyn", ".gnu_debuglink",
                                         ".note.gnu.build-id"};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (!image_need_part(image, named_contents(elf, tables[i]), error))
            return false;
    return true;
}

static bool read_debug_file(struct image *image, const void *elf, const struct debug_file *file,
                            struct error *error)
{
    if (!fetch_headers(&file->image, error))
        return false;
    struct elf debug;
    bool opened = open_elf(file->image.contents, &debug);
    bool read = !opened || fetch_tables(&file->image, &debug, error);
    bool matches = opened && read && named_contents(&debug, ".symtab").size &&
                   bytes_equal(named_contents(elf, ".note.gnu.build-id"),
                               named_contents(&debug, ".note.gnu.build-id"));
    if (matches && image->symbols.count == 0)
        add_symbols(image, &debug, ".symtab");
    elf_end(debug.handle);
    return read && debug_file_judge(image, file, matches, error);
}

static bool add_debug_symbols(struct image *image, const struct elf *elf, struct error *error)
{
    const struct file *file = image->load->file;
    struct arena *arena = &image->arena;
    struct bytes link = bytes_after_last(string_at(named_contents(elf, ".gnu_debuglink"), 0), '/');
    const char *paths[] = {
        arena_format(arena, "%s.dbg", file->path),
        link.size
            ? arena_format(arena, "%.*s%.*s", BYTES_PRINT(file_folder(file)), BYTES_PRINT(link))
            : NULL,
        NULL};
    return debug_file_read(image, paths, read_debug_file, elf, error);
}

/* A file with hardly any symbols may have tables of its own, to which relocations lead. */
static bool read_symbols(struct image *image, const struct elf *elf, struct error *error)
{
    enum { FEW = 8 };
    if (!fetch_tables(image, elf, error))
        return false;
    add_symbols(image, elf, ".symtab");
    if ((image->symbols.count == 0 || image->load->build->origin->input.debug_file) &&
        !add_debug_symbols(image, elf, error))
        return false;
    if (image->symbols.count == 0)
        add_symbols(image, elf, ".dynsym");
    if (image->wants_details || image->symbols.count <= FEW)
        add_relocations(image, elf);
    return true;
}

static enum processor processor_of(const GElf_Ehdr *header)
{
    enum { X64 = 62, ARM64 = 183 };
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_ident[EI_DATA] != ELFDATA2LSB)
        return PROCESSOR_OTHER;
    return header->e_machine == X64     ? PROCESSOR_X64
           : header->e_machine == ARM64 ? PROCESSOR_ARM64
                                        : PROCESSOR_OTHER;
}

bool elf_read(struct image *image, struct error *error)
{
    if (!fetch_headers(image, error))
        return false;
    struct elf elf;
    bool read = open_elf(image->contents, &elf) ||
                error_set(error, "the ELF file is cut short or damaged (%s)", elf_errmsg(-1));
    if (read) {
        image->format = FORMAT_ELF;
        image->processor = processor_of(&elf.header);
        add_regions(image, &elf);
    }
    read = read && (!image->load || read_symbols(image, &elf, error));
    elf_end(elf.handle);
    return read;
}

bool elf_recognises(struct bytes head)
{
    return bytes_has_prefix(head, "\177ELF");
}
