#include "loaders/containers/zip_index.h"

#include "loaders/bytes/cursor.h"
#include "loaders/containers/members.h"

enum {
    END_RECORD = 22,
    LONGEST_COMMENT = 0xffff,
    ENTRY_MARK = 0x02014b50,
    ZIP64_LOCATOR = 20,
    ZIP64_LOCATOR_MARK = 0x07064b50,
    ZIP64_END_RECORD = 56,
};

static struct bytes read_directory(const struct file *file, struct arena *arena)
{
    enum { TAIL = END_RECORD + LONGEST_COMMENT };
    struct bytes tail =
        member_read_part(file, file->size > TAIL ? (uint64_t)file->size - TAIL : 0, TAIL, arena);
    for (size_t at = tail.size; at-- > 0;) {
        if (bytes_has_prefix(bytes_skip(tail, at), "PK\5\6")) {
            struct cursor end = cursor_at(tail, at + 12);
            uint64_t size = cursor_u32(&end);
            uint64_t offset = cursor_u32(&end);
            struct cursor locator = cursor_at(tail, at - ZIP64_LOCATOR);
            if (cursor_u32(&locator) == ZIP64_LOCATOR_MARK) {
                cursor_u32(&locator);
                end = cursor_at(
                    member_read_part(file, cursor_u64(&locator), ZIP64_END_RECORD, arena), 40);
                size = cursor_u64(&end);
                offset = cursor_u64(&end);
            }
            struct bytes directory = member_read_part(file, offset, size, arena);
            return directory.size == size ? directory : BYTES("");
        }
    }
    return BYTES("");
}

/* Where a 32-bit field is full, the value is in the Zip64 extra field, in a fixed order. */
static void widen(struct cursor extras, uint64_t fields[3])
{
    while (cursor_more(&extras)) {
        uint16_t tag = cursor_u16(&extras);
        struct cursor extra = cursor_part(&extras, cursor_u16(&extras));
        for (size_t i = 0; tag == 1 && i < 3; i++)
            if (fields[i] == UINT32_MAX)
                fields[i] = cursor_u64(&extra) & INT64_MAX;
    }
}

static int compare_entries(const void *first, const void *second)
{
    return ORDER_OF(((const struct zip_entry *)first)->offset,
                    ((const struct zip_entry *)second)->offset);
}

void zip_index_read(struct zip_index *index, const struct file *file)
{
    enum { SIZE, PACKED, OFFSET };
    struct arena arena = {0};
    struct cursor directory = cursor_at(read_directory(file, &arena), 0);
    while (cursor_u32(&directory) == ENTRY_MARK) {
        uint64_t fields[3];
        cursor_take(&directory, 16);
        fields[PACKED] = cursor_u32(&directory);
        fields[SIZE] = cursor_u32(&directory);
        uint16_t name_size = cursor_u16(&directory);
        uint16_t extras_size = cursor_u16(&directory);
        uint16_t comment_size = cursor_u16(&directory);
        cursor_take(&directory, 8);
        fields[OFFSET] = cursor_u32(&directory);
        cursor_take(&directory, name_size);
        widen(cursor_part(&directory, extras_size), fields);
        cursor_take(&directory, comment_size);
        VECTOR_PUSH(index->entries,
                    (struct zip_entry){(int64_t)fields[OFFSET], (int64_t)fields[PACKED]});
    }
    VECTOR_SORT(index->entries, compare_entries);
    arena_free(&arena);
}

struct zip_entry zip_index_find(const struct zip_index *index, int64_t position)
{
    uint32_t low = 0;
    for (uint32_t high = index->entries.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (index->entries.at[middle].offset < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? index->entries.at[low - 1] : (struct zip_entry){0};
}
