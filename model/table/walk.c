#include "model/table/walk.h"

#include "model/base/units.h"

void row_state_set(row_states *states, row_id row, unsigned state)
{
    while (states->count <= row)
        VECTOR_PUSH(*states, 0);
    states->at[row] = (uint8_t)state;
}

/* Where a walk stands among one row's children. */
struct level {
    row_id parent, next;
    uint32_t listed, top;
    uint32_t cut_count;
    struct tally cut;
};

/* A row outside the tree that sums the children that were cut. */
static row_id add_remainder(struct table *table, const struct level *level)
{
    row_id id = table_add_row(table, NO_ROW, NO_ROW, KIND_GROUP);
    struct text label = {0};
    text_add_char(&label, '(');
    units_count(&label, level->cut_count, "more row");
    text_add_char(&label, ')');
    struct row *row = table_row(table, id);
    enum kind sibling = table_row(table, table_row(table, level->parent)->first_child)->kind;
    row->kind = sibling == KIND_CAUSE || sibling == KIND_OTHER ? KIND_OTHER : KIND_GROUP;
    row->label = arena_take(&table->arena, &label);
    row->parent = level->parent;
    row->depth = table_row(table, level->parent)->depth + 1;
    row->tally = level->cut;
    row->flags = ROW_LAST;
    EACH_SIDE(side)
        row->self[side] = row->tally.size[side];
    return id;
}

/* The next row to list at this level, or NO_ROW. */
static row_id advance(struct table *table, struct level *level, struct extent extent)
{
    for (; level->next != NO_ROW; level->next = table_row(table, level->next)->next) {
        const struct row *row = table_row(table, level->next);
        table_prefetch(table, level->next);
        if (row->visibility != LISTED &&
            !(extent.states && row_state(extent.states, level->next) & STATE_REVEALED))
            continue;
        if (row->flags & ROW_LAST && level->cut_count)
            break;
        if (row->flags & ROW_LAST || level->top == 0 || level->listed < level->top) {
            row_id id = level->next;
            level->listed++;
            level->next = row->next;
            return id;
        }
        level->cut_count++;
        tally_add(&level->cut, &row->tally);
    }
    if (level->cut_count == 0 || table->ranking)
        return NO_ROW;
    row_id remainder = add_remainder(table, level);
    level->cut_count = 0;
    return remainder;
}

bool table_walk(struct table *table, row_id root, struct extent extent, table_visitor *visitor,
                void *context)
{
    VECTOR(struct level) levels = {0};
    bool skips_root = table->headless && root == ROOT_ROW;
    bool going = true;
    for (row_id row = root; going && (row != NO_ROW || levels.count);) {
        if (row == NO_ROW) {
            levels.count--;
        } else {
            bool hidden = skips_root && row == root;
            uint32_t depth = levels.count - (skips_root && !hidden);
            bool closed = extent.states && !row_is_open(table, extent.states, row);
            bool peeks = extent.peek && depth == extent.depth &&
                         table_row(table, row)->flags & ROW_STARTS_OPEN;
            bool cut = !hidden && !peeks && (depth >= extent.depth || closed);
            going = hidden ||
                    visitor(context,
                            (struct visit){.table = table, .row = row, .depth = depth, .cut = cut});
            row_id child = going && !cut ? table_first_child(table, row) : NO_ROW;
            if (child != NO_ROW)
                VECTOR_PUSH(levels, (struct level){.parent = row,
                                                   .next = child,
                                                   .top = peeks ? extent.peek : extent.top});
        }
        row = levels.count ? advance(table, &VECTOR_LAST(levels), extent) : NO_ROW;
    }
    free(levels.at);
    return going;
}
