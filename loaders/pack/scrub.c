#include "loaders/pack/scrub.h"

#include "loaders/bytes/encoding.h"
#include "loaders/containers/container.h"
#include "loaders/containers/pack_record.h"
#include "loaders/containers/universal.h"
#include "loaders/dotnet/managed_file.h"
#include "loaders/images/readers.h"
#include "loaders/input/origin.h"
#include "loaders/settings/input_list.h"
#include "loaders/source/pdb.h"
#include "model/base/limits.h"

static void blank(struct bytes part)
{
    if (part.size)
        memset((char *)part.at, 0, part.size);
}

static bool blank_dwarf(struct bytes contents)
{
    static const char *const sections[] = {".debug_*",         ".zdebug_*",           "__DWARF,*",
                                           "sourceMappingURL", "external_debug_info", NULL};
    image_reader *reader = elf_recognises(contents)           ? elf_read
                           : macho_recognises(contents)       ? macho_read
                           : wasm_recognises(contents)        ? wasm_read
                           : bytes_has_prefix(contents, "MZ") ? windows_read
                                                              : NULL;
    struct image image = {.contents = contents};
    struct error ignored;
    bool is_read = reader && image_read(&image, reader, &ignored);
    for (uint32_t i = 0; is_read && i < image.regions.count; i++) {
        const struct region *region = &image.regions.at[i];
        struct bytes part = bytes_take(bytes_skip(contents, region->offset), region->file_size);
        if (!bytes_match_any(region->name, sections))
            continue;
        /* A WebAssembly section begins with its size and name. */
        blank(reader == wasm_read
                  ? bytes_skip(part, bytes_find(part, region->name) + region->name.size)
                  : part);
    }
    image_free(&image);
    return is_read;
}

bool scrub_binary(struct text *contents)
{
    struct bytes all = text_bytes(contents);
    struct error ignored;
    struct pe pe;
    struct slice slices[MOST_SLICES];
    if (managed_file_is(all)) {
        if (!managed_file_read_pe(all, &pe, &ignored))
            return false;
        pdb_keep_embedded_lines_only(&pe);
        return true;
    }
    uint32_t count = universal_slices(all, slices);
    for (uint32_t i = 0; i < count; i++)
        if (!blank_dwarf(slices[i].contents.rest))
            return false;
    return count || blank_dwarf(all);
}

static bool is_consulted(const struct packing *packing, const struct file *file)
{
    const struct file_note *note = packing->build->origin->consulted;
    while (note && strcmp(note->file->path, file->path) != 0)
        note = note->next;
    return note;
}

/* Leaves the names of packages and files, and spaces in place of hashes and all the rest. */
static bool scrub_deps(struct text *contents)
{
    struct arena arena = {0};
    struct error ignored;
    struct text kept = {0};
    struct bytes text = text_bytes(contents);
    bool fits = encoding_decode(&text, &arena, &ignored) &&
                deps_write_what_is_read(text, &kept, &ignored) && kept.size <= contents->size;
    if (fits) {
        memset(contents->at, ' ', contents->size);
        memcpy(contents->at, kept.at, kept.size);
    }
    text_free(&kept);
    arena_free(&arena);
    return fits;
}

/* Scrubs a file that is not a container. Returns false if whybig reads nothing of it. */
static bool scrub_leaf(const struct packing *packing, const struct file *file,
                       struct text *contents)
{
    struct metadata pdb;
    if (bytes_is(file_name(file), "assemblies.manifest") || scrub_binary(contents))
        return true;
    if (!is_consulted(packing, file))
        return false;
    if (bytes_has_suffix(file_name(file), ".deps.json"))
        return scrub_deps(contents);
    if (!metadata_read_pdb(text_bytes(contents), &pdb))
        return bytes_has_suffix(container_plain_name(file), ".symbols");
    struct text lines = {0};
    pdb_write_lines_only(&pdb, &lines);
    text_free(contents);
    *contents = lines;
    return true;
}

/* One file on its way into the pack. */
struct scrubbing {
    struct packing *packing;
    const char *path; /* in the pack */
    unsigned depth;   /* of containers */
};

static bool scrub(struct scrubbing scrubbing, const struct file *file, struct text *contents);

/* A member that is never read needs no stand-in. An unpacked form has one all the same, which says
 * that its file was compressed. */
static void add_stand_in(struct scrubbing scrubbing, const struct file *file)
{
    struct packing *packing = scrubbing.packing;
    struct arena arena = {0};
    struct error ignored;
    struct text contents = {0};
    const struct file *whole = container_in_memory(file, &arena, &ignored);
    bool is_read = whole && scrub(scrubbing, whole, &contents);
    if (is_read || file->is_unpacked_form)
        tar_writer_add(
            packing->writer,
            arena_format(&arena, PACK_FOLDER "%s%s", scrubbing.path,
                         file->is_unpacked_form ? PACK_UNPACKED_ENDING : PACK_MEMBER_ENDING),
            is_read ? text_bytes(&contents) : BYTES(""), NULL);
    text_free(&contents);
    arena_free(&arena);
}

static void scrub_members(struct scrubbing scrubbing, const struct file *file, file_list members,
                          struct text *contents)
{
    for (uint32_t i = 0; i < members.count; i++) {
        const struct file *member = members.at[i];
        /* A universal library's members lie in a slice of it. */
        size_t start =
            (size_t)(member->container->contents.at - file->contents.at + member->offset);
        blank(bytes_take(bytes_skip(text_bytes(contents), start),
                         (size_t)(member->packed ? member->packed : member->size)));
        add_stand_in((struct scrubbing){.packing = scrubbing.packing,
                                        .path = arena_format(&scrubbing.packing->arena, "%s%s",
                                                             scrubbing.path,
                                                             member->path + strlen(file->path)),
                                        .depth = scrubbing.depth + 1},
                     member);
    }
}

/* Fills `contents` from a file that is in memory. False if they are all zeroes. */
static bool scrub(struct scrubbing scrubbing, const struct file *file, struct text *contents)
{
    struct arena arena = {0};
    struct error ignored;
    const struct container_format *format = NULL;
    file_list members = {0};
    const struct file *unpacked = container_unpack(file, &arena, &ignored);
    text_add(contents, file->contents);
    /* A container that is the whole build may be of a kind that stays closed in a bundle. */
    bool is_build = scrubbing.packing->build->origin->one_binary && scrubbing.depth == 0;
    bool is_plain = unpacked == file && (scrubbing.depth >= LIMIT_ARCHIVE_DEPTH ||
                                         (is_build ? container_open : container_open_in_bundle)(
                                             &file, &arena, &format, &members, &ignored));
    bool is_read = is_plain && (format || scrub_leaf(scrubbing.packing, file, contents));
    if (is_read && format)
        scrub_members(scrubbing, file, members, contents);
    if (!is_read)
        blank(text_bytes(contents));
    /* A copy of the file beside it stays closed, but in a package. */
    bool is_copy = !scrubbing.packing->opens_copies && container_original(file, &arena);
    bool is_compressed = unpacked && unpacked->is_unpacked_form && !file->is_unpacked_form;
    if (is_compressed && !is_copy)
        add_stand_in(scrubbing, unpacked);
    arena_free(&arena);
    return is_read || is_compressed;
}

bool scrub_add(struct packing *packing, const struct file *file, const char *path)
{
    struct arena arena = {0};
    file = container_in_memory(file, &arena, packing->error);
    packing->text.size = 0;
    if (file) {
        scrub((struct scrubbing){.packing = packing, .path = path}, file, &packing->text);
        packing_add(packing, path);
    }
    arena_free(&arena);
    return file;
}
