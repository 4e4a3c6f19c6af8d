#include "loaders/executable/native_format.h"

#include "model/base/sort.h"

typedef VECTOR(struct sort_entry) placements;

/* Each entry of a bucket has one byte of a hash, and then the signed distance to its record. */
static bool read_bucket(struct bytes table, struct cursor bucket, placements *found)
{
    while (cursor_more(&bucket)) {
        const char *start = bucket.rest.at;
        cursor_u8(&bucket);
        uint64_t offset = (uint64_t)(bucket.rest.at - table.at);
        unsigned width = 0;
        uint64_t bits = native_read_bits(&bucket, &width);
        uint64_t sign = (uint64_t)1 << (width - 1);
        offset += (bits ^ sign) - sign;
        if (offset >= table.size)
            return false;
        VECTOR_PUSH(*found, (struct sort_entry){.major = offset,
                                                .value = (uint32_t)(bucket.rest.at - start)});
    }
    return !bucket.failed;
}

/* The buckets follow one another, and the records follow them. Returns where those begin, or 0. */
static uint64_t read_buckets(struct bytes table, placements *found)
{
    enum { MOST_BUCKET_BITS = 28 };
    struct cursor cursor = cursor_at(table, 0);
    uint8_t header = cursor_u8(&cursor);
    struct bytes base = cursor.rest;
    size_t width = (size_t)1 << (header & 3);
    if (header >> 2 > MOST_BUCKET_BITS || width > sizeof(uint32_t))
        return 0;
    uint64_t start = cursor_number(&cursor, width);
    for (uint32_t left = 1U << (header >> 2); left > 0; left--) {
        uint64_t end = cursor_number(&cursor, width);
        if (cursor.failed || !read_bucket(table, cursor_within(base, start, end - start), found))
            return 0;
        start = end;
    }
    return start + 1;
}

bool native_list_hashtable(struct bytes table, native_entries *entries)
{
    placements found = {0};
    bool was_read = read_buckets(table, &found) != 0;
    for (uint32_t i = 0; was_read && i < found.count; i++)
        VECTOR_PUSH(*entries, (struct native_entry){.record = cursor_at(table, found.at[i].major)});
    free(found.at);
    return was_read;
}

bool native_read_hashtable(struct bytes table, native_entries *entries)
{
    placements found = {0};
    uint64_t records = read_buckets(table, &found);
    sort_entries(found.at, found.count);
    bool is_whole = records && records == (found.count ? found.at[0].major : table.size);
    for (uint32_t i = 0; is_whole && i < found.count; i++) {
        uint64_t end = i + 1 < found.count ? found.at[i + 1].major : table.size;
        VECTOR_PUSH(*entries, (struct native_entry){.record = cursor_at(table, found.at[i].major),
                                                    .size = (uint32_t)(end - found.at[i].major) +
                                                            found.at[i].value});
    }
    free(found.at);
    return is_whole;
}
