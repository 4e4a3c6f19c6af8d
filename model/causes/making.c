#include "model/causes/making.h"

row_id making_row(struct making *making, row_id parent, uint64_t key, enum how how)
{
    struct table *table = making->table;
    row_id id = (row_id)map_add(&making->rows, hash_join(key, parent), table->row_count);
    if (id == table->row_count) {
        enum kind kind = parent != ROOT_ROW ? table_row(table, parent)->kind
                         : how == HOW_OTHER ? KIND_OTHER
                                            : KIND_CAUSE;
        table_add_row(table, parent, NO_ROW, kind);
        table_row(table, id)->key = key;
        cause_row(table, id)->item = NO_ITEM;
        cause_row(table, id)->how = parent == ROOT_ROW ? how : cause_row(table, parent)->how;
    }
    return id;
}

row_id making_heading(struct making *making, row_id parent, struct bytes label, enum how how)
{
    row_id id = making_row(making, parent, hash_bytes(label), how);
    if (!table_row(making->table, id)->label)
        table_row(making->table, id)->label = arena_copy(&making->table->arena, label).at;
    return id;
}

row_id making_remainder(struct making *making, row_id parent, const char *label)
{
    row_id id = making_heading(making, parent, bytes_of(label), HOW_OTHER);
    table_row(making->table, id)->flags |= ROW_LAST;
    table_row(making->table, id)->kind = KIND_OTHER;
    return id;
}

void making_charge(struct making *making, row_id id, struct pair pair)
{
    const struct comparison *comparison = making->table->comparison;
    struct row *row = table_row(making->table, id);
    EACH_SIDE(side) {
        int64_t size = comparison_item_size(comparison, side, pair.items[side]);
        row->self[side] += size;
        row->tally.size[side] += size;
    }
    row->tally.items += !(comparison_item(comparison, pair)->flags & ITEM_PART);
}

/* Only a resource is a top row by itself. */
void making_add_item(struct making *making, row_id parent, struct pair pair)
{
    struct table *table = making->table;
    enum side side = pair_side(pair);
    const struct build *build = table->comparison->builds[side];
    const struct item *part = build_item(build, pair.items[side]);
    item_id item = part->layer == LAYER_LOGS ? part->whole : pair.items[side];
    entity_id entity = build_item(build, item)->entity;
    row_id id = making_row(making, parent, identity_exact(build_path_identity(build, entity)),
                           HOW_RESOURCE);
    struct cause_row *row = cause_row(table, id);
    row->row.side = side;
    row->row.entity = entity;
    row->item = item;
    row->is_logged |= (build_item(build, item)->flags & ITEM_LOGGED) != 0;
    making_charge(making, id, pair);
    if (parent != ROOT_ROW)
        return;
    entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
    row->subject = arena_copy(&table->arena, entity_text(build_entity(build, entity))).at;
    row->place = assembly == NO_ENTITY
                     ? build->name
                     : arena_copy(&table->arena, entity_text(build_entity(build, assembly))).at;
}
