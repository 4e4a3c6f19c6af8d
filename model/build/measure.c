#include "model/build/measure.h"

enum accounting build_accounting(const struct build *build)
{
    return build->costs         ? ACCOUNTING_OWNERS
           : build->binary_size ? ACCOUNTING_SECTIONS
                                : ACCOUNTING_INPUT;
}

int64_t item_packed_size(const struct build *build, item_id id)
{
    const struct item *item = build_item(build, id);
    if (item->role == ROLE_PACKING && id == build->unsent_item)
        return -build->unsent_size;
    if (item->role == ROLE_PACKING)
        return item->whole == NO_ITEM
                   ? build->archive_size
                   : build->files[item->whole].download - build->files[item->whole].size;
    if (id >= build->file_count || item->flags & ITEM_SPLIT)
        return item->size;
    return build->files[id].download < 0 ? NOT_COUNTED : build->files[id].download;
}

/* In an assembly, a type's item is all metadata, as a method's attachment is. */
static bool is_owned_metadata(const struct item *item)
{
    return item->area == AREA_NONE && item->flags & ITEM_PART &&
           (item->role == ROLE_TYPE || item->role == ROLE_METADATA);
}

int64_t item_cost(const struct build *build, item_id id, enum accounting accounting, enum cost cost)
{
    const struct item *item = build_item(build, id);
    if (accounting == ACCOUNTING_OWNERS)
        return id < build->cost_count ? build->costs[id].parts[cost] : 0;
    if (item_is_from_tables(build, id))
        return build->parts.at[id].parts[cost];
    if (cost == COST_CODE && item->role == ROLE_METHOD)
        return item->size - item->gc_info - item->eh_info;
    if (cost == COST_METADATA && is_owned_metadata(item))
        return item->size;
    if (cost == COST_GC_INFO && accounting == ACCOUNTING_INPUT)
        return item->gc_info;
    return cost == COST_EH_INFO ? item->eh_info : 0;
}

int64_t item_apportioned(const struct build *build, item_id id, enum accounting accounting)
{
    if (item_is_from_tables(build, id))
        return build->parts.at[id].apportioned;
    return accounting == ACCOUNTING_OWNERS && id < build->cost_count ? build->costs[id].apportioned
                                                                     : 0;
}

int64_t build_total(const struct build *build)
{
    int64_t total = 0;
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->layer != LAYER_EXECUTABLE)
            total += build_item(build, id)->size;
    return total;
}
