/* What a byte is. An mstat can be counted in its own sizes or in those of its executable, and a
 * bundle as it lies or as it is downloaded. Every other input has one size for each item. */
#ifndef MODEL_BUILD_MEASURE_H
#define MODEL_BUILD_MEASURE_H

#include "model/build/build.h"

/* As the user asks for it. */
enum measure { MEASURE_DEFAULT, MEASURE_FILE, MEASURE_MSTAT, MEASURE_PACKED, MEASURE_VM };

/* How items get their sizes. Two builds are compared only by one that both have. */
enum accounting {
    ACCOUNTING_INPUT,    /* as the input gives them */
    ACCOUNTING_SECTIONS, /* the mstat's items that are in the executable, and the rest by section */
    ACCOUNTING_OWNERS,   /* every byte of the executable, charged to its owner */
    ACCOUNTING_PACKED,   /* a bundle's files as they are downloaded */
};

/* The size of an item that has no place in an accounting. */
#define NOT_COUNTED INT64_MIN

/* The finest that a build has, with the layers that have been made. */
enum accounting build_accounting(const struct build *build);

static inline int64_t costs_total(const struct costs *costs)
{
    int64_t total = 0;
    for (enum cost cost = 0; cost < COSTS; cost++)
        total += costs->parts[cost];
    return total;
}

/* Whether it is some of a stripped program that has no mstat. Its raw row is then a section. */
static inline bool item_is_from_tables(const struct build *build, item_id id)
{
    return id < build->parts.count && costs_total(&build->parts.at[id]);
}

/* Of one of a bundle's files, with all its parts. */
static inline int64_t bundle_file_size(const struct build *build, item_id id,
                                       enum accounting accounting)
{
    return accounting == ACCOUNTING_PACKED ? build->files[id].download : build->files[id].size;
}

int64_t item_packed_size(const struct build *build, item_id id);

static inline int64_t item_size(const struct build *build, item_id id, enum accounting accounting)
{
    const struct item *item = build_item(build, id);
    if (item->layer == LAYER_EXECUTABLE) {
        bool is_rest = item->flags & ITEM_SECTION_REST;
        return accounting == (is_rest ? ACCOUNTING_SECTIONS : ACCOUNTING_OWNERS) && item->size
                   ? item->size
                   : NOT_COUNTED;
    }
    if (accounting == ACCOUNTING_INPUT)
        return item->role == ROLE_PACKING ? NOT_COUNTED : item->size;
    if (accounting == ACCOUNTING_PACKED)
        return item_packed_size(build, id);
    /* Methods share GC info in the file, so by sections it is one item. */
    if (accounting == ACCOUNTING_SECTIONS)
        return item->flags & ITEM_MEMORY_ONLY ? 0 : item->size - item->gc_info;
    if (item->role == ROLE_BLOB)
        return NOT_COUNTED;
    return id < build->cost_count ? costs_total(&build->costs[id]) : 0;
}

/* One part of an item's size. Outside the owners' accounting there are only a method's three, and
 * the metadata of an assembly's types and methods. */
int64_t item_cost(const struct build *build, item_id id, enum accounting accounting,
                  enum cost cost);

/* How much of its size is shared with others, and is its own only by a rule. */
int64_t item_apportioned(const struct build *build, item_id id, enum accounting accounting);

/* The sum of the input's own sizes: for an mstat that is not its executable's size. */
int64_t build_total(const struct build *build);

#endif
