#include "loaders/containers/container.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/archive.h"
#include "loaders/containers/assembly_store.h"
#include "loaders/containers/codecs.h"
#include "loaders/containers/folder.h"
#include "loaders/containers/pack_record.h"
#include "loaders/containers/single_file.h"
#include "loaders/containers/unpacker.h"

static const struct container_format *const formats[] = {
    &folder_format, &zip_format,         &library_format,       &universal_library_format,
    &tar_format,    &single_file_format, &assembly_store_format};

enum { HEAD = 1024 };

/* Brotli has no mark of its own, so it goes by its name. */
static const struct compression {
    const char *mark, *ending;
    const struct member_access *access;
    int64_t header_size; /* what lies before the bytes that `access` reads */
} compressions[] = {
    {.mark = "\x1f\x8b", .ending = "", .access = &compressed_access},
    {.mark = "\x28\xb5\x2f\xfd", .ending = "", .access = &compressed_access},
    {.mark = "XALZ", .ending = "", .access = &xalz_access},
    {.mark = "XAZS", .ending = "", .access = &compressed_access, .header_size = 12},
    {.mark = "", .ending = ".br", .access = &brotli_access},
};

static struct compression find_compression(const struct file *file, struct bytes head)
{
    for (size_t i = 0; head.size && !file->is_unpacked_form && i < COUNT_OF(compressions); i++)
        if (bytes_has_prefix(head, compressions[i].mark) &&
            bytes_has_suffix(file_name(file), compressions[i].ending))
            return compressions[i];
    return (struct compression){0};
}

/* Returns NULL if the file is not compressed. A pack has zeroes in place of a compressed file, so
 * there the sign of compression is a stand-in for the unpacked form. */
static const struct file *unpacked_form(const struct file *file, struct bytes head,
                                        struct arena *arena)
{
    struct compression compression = find_compression(file, head);
    struct file unpacked = {.path = file->path,
                            .size = -1,
                            .container = file,
                            .access = compression.access,
                            .offset = compression.header_size,
                            .is_unpacked_form = true,
                            .pack = pack_record_of(file)};
    if (unpacked.pack && !file->is_unpacked_form) {
        struct file stand_in = unpacked;
        if (pack_record_substitute(&stand_in, PACK_UNPACKED_ENDING, arena))
            unpacked = stand_in;
        else if (unpacked.access == &brotli_access)
            return NULL;
    }
    return unpacked.access || unpacked.stand_in
               ? memcpy(arena_zeroed(arena, 1, sizeof unpacked), &unpacked, sizeof unpacked)
               : NULL;
}

static const struct file *unpack(const struct file *file, struct arena *arena, char buffer[HEAD],
                                 struct bytes *head, struct error *error)
{
    *head = BYTES("");
    if (!file->is_folder && !stream_head(file, buffer, HEAD, head, error))
        return NULL;
    const struct file *unpacked = unpacked_form(file, *head, arena);
    return unpacked ? unpack(unpacked, arena, buffer, head, error) : file;
}

const struct file *container_unpack(const struct file *file, struct arena *arena,
                                    struct error *error)
{
    char buffer[HEAD];
    struct bytes head;
    return unpack(file, arena, buffer, &head, error);
}

const struct file *container_in_memory(const struct file *file, struct arena *arena,
                                       struct error *error)
{
    struct file *whole = arena_zeroed(arena, 1, sizeof *whole);
    *whole = *file;
    if (!stream_read_whole(file, arena, &whole->contents, error))
        return NULL;
    whole->size = (int64_t)whole->contents.size;
    return whole;
}

/* A folder or a tar may be a pack. Any other container in a pack has zeroes for its members. */
static bool list(const struct container_format *format, const struct file *file,
                 struct arena *arena, file_list *members, struct error *error)
{
    if (!format->list(file, arena, members, error))
        return false;
    if (!format->rest)
        return pack_record_apply(members, arena, error);
    for (uint32_t i = 0; pack_record_of(file) && i < members->count; i++) {
        struct file *member = (struct file *)members->at[i];
        member->pack = file->pack;
        pack_record_substitute(member, PACK_MEMBER_ENDING, arena);
    }
    return true;
}

/* Where an index is found, `*file` becomes a copy that says where, so that it is sought once. */
static bool recognises(const struct container_format *format, const struct file **file,
                       struct bytes head, struct arena *arena)
{
    if (!format->recognises(*file, head))
        return false;
    if (!format->find_index)
        return true;
    struct file indexed = **file;
    indexed.index_offset = format->find_index(*file);
    if (indexed.index_offset)
        *file = memcpy(arena_zeroed(arena, 1, sizeof indexed), &indexed, sizeof indexed);
    return indexed.index_offset != 0;
}

static bool open_as(bool is_in_bundle, const struct file **file, struct arena *arena,
                    const struct container_format **format, file_list *members, struct error *error)
{
    char buffer[HEAD];
    struct bytes head;
    *file = unpack(*file, arena, buffer, &head, error);
    *format = NULL;
    for (size_t i = 0; *file && !*format && i < COUNT_OF(formats); i++)
        if ((!is_in_bundle || formats[i]->opens_in_bundles) &&
            recognises(formats[i], file, head, arena))
            *format = formats[i];
    if (*format && (*format)->needs_seeking && !stream_can_seek(*file))
        *file = container_in_memory(*file, arena, error);
    return *file && (!*format || list(*format, *file, arena, members, error));
}

bool container_open(const struct file **file, struct arena *arena,
                    const struct container_format **format, file_list *members, struct error *error)
{
    return open_as(false, file, arena, format, members, error);
}

bool container_open_in_bundle(const struct file **file, struct arena *arena,
                              const struct container_format **format, file_list *members,
                              struct error *error)
{
    return open_as(true, file, arena, format, members, error);
}

const struct file *container_original(const struct file *file, struct arena *arena)
{
    struct bytes stem = bytes_of(file->path);
    bool is_gzip = bytes_strip_suffix(&stem, ".gz");
    if (file->link || (!is_gzip && !bytes_strip_suffix(&stem, ".br")))
        return NULL;
    const struct file *plain = file_near(file, arena_copy(arena, stem).at, arena);
    return plain || !is_gzip
               ? plain
               : file_near(file, arena_format(arena, "%.*s.br", BYTES_PRINT(stem)), arena);
}

uint32_t container_original_index(file_list members, uint32_t copy, struct arena *arena)
{
    const struct file *original = container_original(members.at[copy], arena);
    const struct file *const *found = original ? file_list_find(members, original->path) : NULL;
    return found ? (uint32_t)(found - members.at) : members.count;
}

file_list container_neighbours(const struct file *file, struct arena *arena)
{
    file = file_as_stored(file);
    struct bytes folder = file_folder(file);
    file_list found = {0};
    if (file->siblings) {
        found.at = arena_zeroed(arena, file->siblings->count, sizeof(struct file *));
        for (uint32_t i = 0; i < file->siblings->count; i++)
            if (bytes_equal(file_folder(file->siblings->at[i]), folder))
                found.at[found.count++] = file->siblings->at[i];
    } else if (file->stamp.inode) {
        struct error ignored;
        folder_list(folder.size ? arena_copy(arena, bytes_take(folder, folder.size - 1)).at : ".",
                    false, arena, &found, &ignored);
    }
    return found;
}
