#include "model/compare/selection.h"

#include "model/build/measure.h"

void selection_add_pair(struct selection *selection, struct pair pair)
{
    EACH_SIDE(side)
        if (pair.items[side] != NO_ITEM)
            VECTOR_PUSH(selection->items[side], pair.items[side]);
}

void selection_add_node(struct selection *selection, const struct build *build, enum side side,
                        node_id node)
{
    VECTOR_PUSH(selection->nodes[side], node);
    item_id item = build->node_items[node];
    if (item != NO_ITEM)
        VECTOR_PUSH(selection->items[side], item);
}

void selection_merge(struct selection *selection, const struct selection *other)
{
    if (selection->name.size)
        text_add_string(&selection->name, ", ");
    else
        selection->kind = other->kind;
    text_add(&selection->name, text_bytes(&other->name));
    EACH_SIDE(side) {
        for (uint32_t i = 0; i < other->items[side].count; i++)
            VECTOR_PUSH(selection->items[side], other->items[side].at[i]);
        for (uint32_t i = 0; i < other->nodes[side].count; i++)
            VECTOR_PUSH(selection->nodes[side], other->nodes[side].at[i]);
    }
}

bool *selection_pairs(const struct selection *selection, const struct comparison *comparison)
{
    bool *pairs = memory_zeroed(comparison->pairs.count, sizeof *pairs);
    EACH_SIDE(side) {
        if (selection->items[side].count == 0 || !comparison->builds[side])
            continue;
        bool *items = memory_zeroed(comparison->builds[side]->items.count, sizeof *items);
        for (uint32_t i = 0; i < selection->items[side].count; i++)
            items[selection->items[side].at[i]] = true;
        for (uint32_t i = 0; i < comparison->pairs.count; i++) {
            item_id item = comparison->pairs.at[i].items[side];
            pairs[i] |= item != NO_ITEM && items[item];
        }
        free(items);
    }
    return pairs;
}

void selection_free(struct selection *selection)
{
    text_free(&selection->name);
    EACH_SIDE(side) {
        free(selection->items[side].at);
        free(selection->nodes[side].at);
        map_free(&selection->anchors[side]);
    }
    *selection = (struct selection){0};
}

void selection_fill_below_anchors(const struct build *build, enum accounting accounting,
                                  enum side side, struct selection *selection)
{
    selection->items[side].count = 0;
    bool *within = memory_zeroed(build->entities.count, sizeof *within);
    for (entity_id id = 0; id < build->entities.count; id++) {
        entity_id parent = build_entity(build, id)->parent;
        within[id] =
            (parent != NO_ENTITY && within[parent]) || anchors_have(&selection->anchors[side], id);
    }
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if ((within[item->entity] || (item->raw != NO_ENTITY && within[item->raw])) &&
            (item_size(build, id, accounting) != NOT_COUNTED || item->role == ROLE_PACKING))
            VECTOR_PUSH(selection->items[side], id);
    }
    free(within);
}

void selection_add_in_all_slices(struct selection *selection, const struct build *build,
                                 item_id item)
{
    item_id own = item_counterpart(build, item) == NO_ITEM ? item : item_counterpart(build, item);
    VECTOR_PUSH(selection->items[AFTER], own);
    for (item_id id = build->slices.first_other; id < build->slices.first_header; id++)
        if (item_counterpart(build, id) == own)
            VECTOR_PUSH(selection->items[AFTER], id);
}
