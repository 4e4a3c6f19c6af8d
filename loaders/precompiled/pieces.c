#include "loaders/precompiled/pieces.h"

#include "model/base/sort.h"

void pieces_lay_out(pieces *all, uint64_t end)
{
    struct sort_entry *order = memory_resize(NULL, all->count, sizeof *order);
    struct piece *unsorted = memory_copy(all->at, all->count, sizeof *unsorted);
    for (uint32_t i = 0; i < all->count; i++)
        order[i] = (struct sort_entry){.major = unsorted[i].address, .value = i};
    sort_entries(order, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        struct piece *piece = &all->at[i];
        *piece = unsorted[order[i].value];
        uint64_t next = i + 1 < all->count && order[i + 1].major < end ? order[i + 1].major : end;
        uint64_t room = next > piece->address ? next - piece->address : 0;
        piece->size = piece->size && piece->size < room ? piece->size : room;
    }
    free(order);
    free(unsorted);
}

void pieces_carve(struct build *build, item_id whole, const struct piece *piece, uint32_t offset,
                  struct map *carved)
{
    if (piece->size == 0 || piece->entity == NO_ENTITY ||
        piece->size > (uint64_t)build_item(build, whole)->size)
        return;
    build->items.at[whole].size -= (int64_t)piece->size;
    uint32_t id = map_add(carved, hash_join(0, piece->entity), build->items.count);
    if (id == build->items.count) {
        enum area area = build_item(build, whole)->area;
        struct item *item = build_add_item(build, piece->entity, piece->role, 0);
        item->flags = piece->is_part ? ITEM_PART : 0;
        item->offset = offset;
        item->area = area;
    }
    build->items.at[id].size += (int64_t)piece->size;
}
