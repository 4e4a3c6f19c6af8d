#include "loaders/containers/members.h"

#include "loaders/bytes/stream.h"
#include "loaders/containers/codecs.h"
#include "loaders/containers/unpacker.h"
#include "model/base/hash.h"
#include "model/base/limits.h"

void member_list_add(struct member_list *list, struct bytes name, uint64_t offset, uint64_t size,
                     uint64_t packed)
{
    uint64_t stored = packed ? packed : size;
    uint64_t whole = (uint64_t)list->container->size;
    list->is_damaged |= offset > whole || stored > whole - offset ||
                        stored > whole - (uint64_t)list->taken ||
                        size / DEFLATE_MOST_RATIO > stored || name.size == 0 ||
                        list->all.count == LIMIT_ARCHIVE_MEMBERS;
    if (list->is_damaged)
        return;
    list->taken += (int64_t)stored;
    struct file *member = arena_zeroed(list->arena, 1, sizeof *member);
    *member = (struct file){
        .path = arena_format(list->arena, "%s/%.*s", list->container->path, BYTES_PRINT(name)),
        .size = (int64_t)size,
        .packed = (int64_t)packed,
        .container = list->container,
        .access = packed ? &deflate_access : &stored_access,
        .offset = (int64_t)offset};
    if (list->container->contents.at && !packed)
        member->contents = (struct bytes){list->container->contents.at + offset, (size_t)size};
    list->is_damaged = map_add(&list->paths, hash_bytes(bytes_of(member->path)), list->all.count) !=
                       list->all.count;
    VECTOR_PUSH(list->all, member);
}

bool member_list_end(struct member_list *list, bool was_read, file_list *members,
                     struct error *error)
{
    file_list *siblings = arena_zeroed(list->arena, 1, sizeof *siblings);
    *members = *siblings = file_list_adopt(list->all.at, list->all.count, list->arena);
    for (uint32_t i = 0; i < members->count; i++)
        ((struct file *)members->at[i])->siblings = siblings;
    map_free(&list->paths);
    return (was_read && !list->is_damaged) ||
           error_set(error, "%s is damaged or cut short: its index does not fit it",
                     list->container->path);
}

struct bytes member_read_part(const struct file *file, uint64_t offset, size_t size,
                              struct arena *arena)
{
    if (file->contents.at)
        return bytes_take(bytes_skip(file->contents, (size_t)offset), size);
    uint64_t left = file->size < 0                  ? size
                    : offset < (uint64_t)file->size ? (uint64_t)file->size - offset
                                                    : 0;
    size = size < left ? size : (size_t)left;
    struct error ignored;
    char *room = arena_room(arena, size);
    struct stream *stream = size ? stream_open(file, &ignored) : NULL;
    int64_t got = stream && stream_seek(stream, (int64_t)offset, &ignored)
                      ? stream_read(stream, room, size, &ignored)
                      : 0;
    stream_close(stream);
    return (struct bytes){room, got > 0 ? (size_t)got : 0};
}
