#include "model/base/sort.h"

#include "model/base/memory.h"

#include <stdbool.h>
#include <string.h>

enum { KEY_BYTES = 12, FEW = 48 };

static uint8_t key_byte(const struct sort_entry *entry, unsigned position)
{
    return (uint8_t)(position < 8 ? entry->major >> (56 - 8 * position)
                                  : entry->minor >> (88 - 8 * position));
}

static bool precedes(const struct sort_entry *a, const struct sort_entry *b)
{
    return a->major != b->major ? a->major < b->major : a->minor < b->minor;
}

static void insert_each(struct sort_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct sort_entry entry = entries[i];
        size_t hole = i;
        for (; hole > 0 && precedes(&entry, &entries[hole - 1]); hole--)
            entries[hole] = entries[hole - 1];
        entries[hole] = entry;
    }
}

/* The first position where the keys differ. */
static unsigned first_difference(const struct sort_entry *entries, size_t count)
{
    struct sort_entry differing = {0};
    for (size_t i = 1; i < count; i++) {
        differing.major |= entries[i].major ^ entries[0].major;
        differing.minor |= entries[i].minor ^ entries[0].minor;
    }
    unsigned position = 0;
    while (position < KEY_BYTES && !key_byte(&differing, position))
        position++;
    return position;
}

/* A radix sort from the most significant byte. */
static void distribute(struct sort_entry *entries, struct sort_entry *spare, size_t count)
{
    if (count <= FEW) {
        insert_each(entries, count);
        return;
    }
    unsigned position = first_difference(entries, count);
    if (position == KEY_BYTES)
        return;
    size_t ends[257] = {0};
    for (size_t i = 0; i < count; i++)
        ends[key_byte(&entries[i], position) + 1]++;
    for (unsigned value = 0; value < 256; value++)
        ends[value + 1] += ends[value];
    for (size_t i = 0; i < count; i++)
        spare[ends[key_byte(&entries[i], position)]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t value = 0, start = 0; value < 256; start = ends[value++])
        distribute(entries + start, spare, ends[value] - start);
}

void sort_entries(struct sort_entry *entries, size_t count)
{
    struct sort_entry *spare = count > FEW ? memory_resize(NULL, count, sizeof *spare) : NULL;
    distribute(entries, spare, count);
    free(spare);
}
