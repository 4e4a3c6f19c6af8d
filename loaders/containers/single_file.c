#include "loaders/containers/single_file.h"

#include "loaders/bytes/cursor.h"
#include "loaders/containers/members.h"

/* A host that has the whole runtime in it is about half of this. */
enum { LARGEST_HOST = 24 << 20, LARGEST_MANIFEST = 16 << 20, LATEST_VERSION = 6 };

static bool elf_has_more(const struct file *file, struct bytes head)
{
    enum { CLASS_FIELD = 4, WIDE = 2 };
    bool is_wide = bytes_peek(head, CLASS_FIELD) == WIDE;
    struct cursor cursor = cursor_at(head, is_wide ? 0x28 : 0x20);
    uint64_t end = cursor_number(&cursor, is_wide ? 8 : 4);
    cursor_take(&cursor, 10);
    uint64_t size = cursor_u16(&cursor);
    return end + size * cursor_u16(&cursor) < (uint64_t)file->size;
}

static bool pe_has_more(const struct file *file, struct bytes head)
{
    enum { SECTION_SIZE = 40, FILE_SIZE_FIELD = 16 };
    struct cursor dos = cursor_at(head, 0x3c);
    struct cursor cursor = cursor_at(head, (uint64_t)cursor_u32(&dos) + 6);
    uint16_t count = cursor_u16(&cursor);
    cursor_take(&cursor, 12);
    uint64_t optional_size = cursor_u16(&cursor);
    cursor_take(&cursor, 2 + optional_size + (uint64_t)(count ? count - 1 : 0) * SECTION_SIZE +
                             FILE_SIZE_FIELD);
    uint64_t size = cursor_u32(&cursor);
    return size + cursor_u32(&cursor) < (uint64_t)file->size;
}

/* A Mach-O host's header is changed to cover what follows it, so that one has to be searched. */
static bool may_be_host(const struct file *file, struct bytes head)
{
    if (bytes_has_prefix(head, "\177ELF"))
        return elf_has_more(file, head);
    return bytes_has_prefix(head, "MZ") ? pe_has_more(file, head)
                                        : bytes_has_prefix(head, "\xcf\xfa\xed\xfe");
}

/* The manifest's offset stands before a marker in the host's data. It is 0 in a plain host. */
static uint64_t find_manifest(const struct file *file)
{
    enum { STEP = 1 << 20 };
    const struct bytes marker =
        BYTES("\x8b\x12\x02\xb9\x6a\x61\x20\x38\x72\x7b\x93\x02\x14\xd7\xa0\x32");
    size_t step = file->container && !file->contents.at ? LARGEST_HOST : STEP;
    uint64_t offset = 0;
    bool is_found = false;
    for (uint64_t start = 0; !is_found && start < LARGEST_HOST && (int64_t)start < file->size;
         start += step) {
        struct arena arena = {0};
        struct bytes part =
            member_read_part(file, start, step + sizeof offset + marker.size, &arena);
        size_t at = bytes_find(bytes_skip(part, sizeof offset), marker);
        struct cursor cursor = cursor_at(part, at);
        is_found = at + sizeof offset < part.size;
        offset = is_found ? cursor_u64(&cursor) : 0;
        arena_free(&arena);
    }
    return offset;
}

static struct bytes read_text(struct cursor *cursor)
{
    return cursor_take(cursor, cursor_leb128(cursor));
}

static bool list(const struct file *file, struct arena *arena, file_list *members,
                 struct error *error)
{
    enum { FIRST_WITH_JSON = 2, FIRST_COMPRESSED = 6, JSON_AND_FLAGS = 40 };
    struct arena scratch = {0};
    struct member_list found = {.container = file, .arena = arena};
    struct cursor cursor =
        cursor_at(member_read_part(file, file->index_offset, LARGEST_MANIFEST, &scratch), 0);
    uint32_t version = cursor_u32(&cursor);
    cursor_u32(&cursor);
    uint32_t count = cursor_u32(&cursor);
    read_text(&cursor);
    cursor_take(&cursor, version >= FIRST_WITH_JSON ? JSON_AND_FLAGS : 0);
    for (; count > 0 && !cursor.failed && !found.is_damaged && version <= LATEST_VERSION; count--) {
        uint64_t offset = cursor_u64(&cursor);
        uint64_t size = cursor_u64(&cursor);
        uint64_t packed = version >= FIRST_COMPRESSED ? cursor_u64(&cursor) : 0;
        cursor_u8(&cursor);
        member_list_add(&found, read_text(&cursor), offset, size, packed);
    }
    arena_free(&scratch);
    return member_list_end(&found, !cursor.failed, members, error) &&
           (version <= LATEST_VERSION ||
            error_set(error, "%s is a single-file app of version %u, and whybig reads up to %d",
                      file->path, version, LATEST_VERSION));
}

const struct container_format single_file_format = {.recognises = may_be_host,
                                                    .find_index = find_manifest,
                                                    .list = list,
                                                    .needs_seeking = true,
                                                    .rest = "Host, manifest and padding",
                                                    .opens_in_bundles = true};
