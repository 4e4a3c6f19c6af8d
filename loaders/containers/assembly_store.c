#include "loaders/containers/assembly_store.h"

#include "loaders/bytes/cursor.h"
#include "loaders/bytes/stream.h"
#include "loaders/containers/members.h"

#define MAGIC "XABA"

struct store {
    struct member_list members;
    struct cursor cursor;
    uint64_t start; /* in its file */
};

/* An assembly may have its PDB and its configuration after it. */
static void add_assembly(struct store *store, struct cursor *descriptor, struct bytes name)
{
    static const char *const endings[] = {".dll", ".pdb", ".dll.config"};
    bytes_strip_suffix(&name, endings[0]);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        uint64_t offset = store->start + cursor_u32(descriptor);
        uint32_t size = cursor_u32(descriptor);
        if (size)
            member_list_add(&store->members,
                            bytes_of(arena_format(store->members.arena, "%.*s%s", BYTES_PRINT(name),
                                                  endings[i])),
                            offset, size, 0);
    }
}

static struct bytes next_word(struct bytes *line)
{
    *line = bytes_trim(*line);
    return bytes_split(line, ' ');
}

/* Returns the names of the store's assemblies by index, empty where unknown. Each line of
 * assemblies.manifest has two hashes, a store's id, an index and a name. */
static struct bytes *read_manifest(const struct file *file, uint32_t id, uint32_t count,
                                   struct arena *arena)
{
    struct bytes *names = arena_zeroed(arena, count, sizeof *names);
    const struct file *manifest = file_near(
        file, arena_format(arena, "%.*sassemblies.manifest", BYTES_PRINT(file_folder(file))),
        arena);
    struct bytes text;
    struct error ignored;
    if (!manifest || !stream_read_whole(manifest, arena, &text, &ignored))
        return names;
    while (text.size) {
        struct bytes line = bytes_split(&text, '\n');
        uint64_t store = 0;
        uint64_t index = 0;
        next_word(&line);
        next_word(&line);
        if (bytes_to_number(next_word(&line), &store) &&
            bytes_to_number(next_word(&line), &index) && store == id && index < count)
            names[index] = bytes_trim(line);
    }
    return names;
}

/* Up to .NET 8, a store has no names in it, so they come from the manifest beside it. */
static void list_unnamed(struct store *store, uint32_t count)
{
    enum { DESCRIPTOR_SIZE = 24 };
    cursor_u32(&store->cursor);
    uint32_t id = cursor_u32(&store->cursor);
    struct cursor descriptors = cursor_part(&store->cursor, (uint64_t)count * DESCRIPTOR_SIZE);
    struct arena *arena = store->members.arena;
    const struct bytes *names =
        descriptors.failed ? NULL : read_manifest(store->members.container, id, count, arena);
    for (uint32_t i = 0; names && i < count; i++)
        add_assembly(store, &descriptors,
                     names[i].size ? names[i] : bytes_of(arena_format(arena, "assembly %u", i)));
}

/* Version 4 has a hash of the contents between the size of its index and the index. */
static void list_named(struct store *store, uint32_t version, uint32_t count)
{
    enum { DESCRIPTOR_SIZE = 28 };
    cursor_u32(&store->cursor);
    uint64_t index_size = cursor_u32(&store->cursor);
    cursor_take(&store->cursor, (version == 4 ? sizeof(uint64_t) : 0) + index_size);
    struct cursor descriptors = cursor_part(&store->cursor, (uint64_t)count * DESCRIPTOR_SIZE);
    for (; count > 0 && !store->cursor.failed; count--) {
        cursor_u32(&descriptors);
        add_assembly(store, &descriptors, cursor_take(&store->cursor, cursor_u32(&store->cursor)));
    }
}

/* The ELF file's section that is called `payload`, or nothing. */
static struct bytes find_payload(struct bytes elf)
{
    enum { CLASS_FIELD = 4, WIDE = 2 };
    size_t word = bytes_peek(elf, CLASS_FIELD) == WIDE ? 8 : 4;
    struct cursor header = cursor_at(elf, 24 + 2 * word);
    uint64_t table = cursor_number(&header, word);
    cursor_take(&header, 10);
    uint64_t entry_size = cursor_u16(&header);
    uint16_t count = cursor_u16(&header);
    struct cursor names = cursor_at(elf, table + cursor_u16(&header) * entry_size + 8 + 2 * word);
    struct bytes strings = bytes_skip(elf, (size_t)cursor_number(&names, word));
    for (uint16_t i = 0; i < count; i++) {
        struct cursor section = cursor_at(elf, table + i * entry_size);
        bool is_payload =
            bytes_has_prefix_bytes(bytes_skip(strings, cursor_u32(&section)), BYTES("payload\0"));
        cursor_take(&section, 4 + 2 * word);
        uint64_t offset = cursor_number(&section, word);
        struct cursor payload = cursor_within(elf, offset, cursor_number(&section, word));
        if (is_payload && !section.failed && !payload.failed)
            return payload.rest;
    }
    return BYTES("");
}

bool assembly_store_may_be(const struct file *file)
{
    static const char *const names[] = {"*.blob", "*.blob.so", "*assembly-store.so",
                                        "lib_*",  "lib-*",     NULL};
    return bytes_match_any(file_name(file), names);
}

/* Android may wrap a store or an assembly in an ELF file. Telling that takes a read of the whole
 * file, so only files with a wrapper's name, such as lib_App.dll.so, are tried. */
static bool recognises(const struct file *file, struct bytes head)
{
    if (!bytes_has_prefix(head, "\177ELF") || !assembly_store_may_be(file))
        return bytes_has_prefix(head, MAGIC);
    struct arena arena = {0};
    struct bytes contents;
    struct error ignored;
    bool has_payload =
        stream_read_whole(file, &arena, &contents, &ignored) && find_payload(contents).size;
    arena_free(&arena);
    return has_payload;
}

static bool list(const struct file *file, struct arena *arena, file_list *members,
                 struct error *error)
{
    enum { VERSION_MASK = 0xffff, LATEST_VERSION = 4 };
    const struct file *whole = container_in_memory(file, arena, error);
    if (!whole)
        return false;
    struct bytes payload =
        bytes_has_prefix(whole->contents, MAGIC) ? whole->contents : find_payload(whole->contents);
    struct store store = {.members = {.container = whole, .arena = arena},
                          .cursor = cursor_at(payload, strlen(MAGIC)),
                          .start = payload.size ? (uint64_t)(payload.at - whole->contents.at) : 0};
    uint32_t version = cursor_u32(&store.cursor) & VERSION_MASK;
    uint32_t count = cursor_u32(&store.cursor);
    struct bytes name = bytes_skip(file_name(file), strlen("lib_"));
    bytes_strip_suffix(&name, ".so");
    if (!bytes_has_prefix(payload, MAGIC))
        member_list_add(&store.members, name, store.start, payload.size, 0);
    else if (version > LATEST_VERSION)
        return error_set(error, "%s is an assembly store of version %u, and whybig reads up to %d",
                         file->path, version, LATEST_VERSION);
    else if (version == 1)
        list_unnamed(&store, count);
    else
        list_named(&store, version, count);
    return member_list_end(&store.members, !store.cursor.failed, members, error);
}

const struct container_format assembly_store_format = {.recognises = recognises,
                                                       .list = list,
                                                       .needs_seeking = true,
                                                       .rest = "Store headers and index",
                                                       .opens_in_bundles = true};
