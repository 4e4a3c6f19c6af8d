/* Sorting by integer keys. qsort takes longer on half a million rows than a key press may. */
#ifndef MODEL_BASE_SORT_H
#define MODEL_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

struct sort_entry {
    uint64_t major;
    uint32_t minor;
    uint32_t value;
};

/* Ascending by `major`, then `minor`. Entries that tie in both keep their order. */
void sort_entries(struct sort_entry *entries, size_t count);

#endif
