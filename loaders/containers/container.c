#include "loaders/containers/container.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/archive.h"
#include "loaders/containers/folder.h"
#include "loaders/containers/unpacker.h"

static const struct container_format *const formats[] = {
    &folder_format, &zip_format, &library_format, &universal_library_format, &tar_format};

enum { HEAD = 512 };

static const struct file *unpack(const struct file *file, struct arena *arena, char buffer[HEAD],
                                 struct bytes *head, struct error *error)
{
    *head = BYTES("");
    if (!file->is_folder && !stream_head(file, buffer, HEAD, head, error))
        return NULL;
    if (file->is_unpacked_form ||
        (!bytes_has_prefix(*head, "\x1f\x8b") && !bytes_has_prefix(*head, "\x28\xb5\x2f\xfd")))
        return file;
    struct file *unpacked = arena_zeroed(arena, 1, sizeof *unpacked);
    *unpacked = (struct file){.path = file->path,
                              .size = -1,
                              .container = file,
                              .access = &compressed_access,
                              .is_unpacked_form = true};
    return unpack(unpacked, arena, buffer, head, error);
}

const struct file *container_unpack(const struct file *file, struct arena *arena,
                                    struct error *error)
{
    char buffer[HEAD];
    struct bytes head;
    return unpack(file, arena, buffer, &head, error);
}

static const struct file *in_memory(const struct file *file, struct arena *arena,
                                    struct error *error)
{
    struct file *whole = arena_zeroed(arena, 1, sizeof *whole);
    *whole = *file;
    if (!stream_read_whole(file, arena, &whole->contents, error))
        return NULL;
    whole->size = (int64_t)whole->contents.size;
    return whole;
}

bool container_open(const struct file **file, struct arena *arena,
                    const struct container_format **format, file_list *members, struct error *error)
{
    char buffer[HEAD];
    struct bytes head;
    *file = unpack(*file, arena, buffer, &head, error);
    *format = NULL;
    for (size_t i = 0; *file && !*format && i < COUNT_OF(formats); i++)
        if (formats[i]->recognises(*file, head))
            *format = formats[i];
    if (*format && (*format)->needs_seeking && !stream_can_seek(*file))
        *file = in_memory(*file, arena, error);
    return *file && (!*format || (*format)->list(*file, arena, members, error));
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
