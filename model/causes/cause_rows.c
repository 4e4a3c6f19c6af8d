#include "model/causes/cause_rows.h"

row_id cause_rows_add(struct table *table, row_id parent, uint64_t key, struct cause cause)
{
    row_id id = (row_id)map_add(&((struct cause_table *)table)->rows, hash_join(key, parent),
                                table->row_count);
    if (id < table->row_count)
        return id;
    table_add_row(table, parent, NO_ROW, cause.how == HOW_OTHER ? KIND_OTHER : KIND_CAUSE);
    struct cause_row *row = cause_row(table, id);
    row->row.key = key;
    row->row.side = cause.side;
    row->row.node = cause.to != NO_NODE ? cause.to : cause.from;
    row->cause = cause;
    row->item = NO_ITEM;
    row->baseline = row->deepening = NO_NODE;
    return id;
}

row_id cause_rows_add_step(struct table *table, row_id parent, uint64_t key, struct cause step)
{
    if (parent == ROOT_ROW)
        return cause_rows_add(table, parent, key, step);
    row_id first_new = (row_id)table->row_count;
    step.how = cause_row(table, parent)->cause.how;
    row_id id = cause_rows_add(table, parent, key, step);
    if (id == first_new)
        table_row(table, id)->kind = table_row(table, parent)->kind;
    return id;
}

row_id cause_rows_add_heading(struct table *table, row_id parent, const char *label, enum how how)
{
    row_id id =
        cause_rows_add_step(table, parent, hash_bytes(bytes_of(label)), cause_new(how, AFTER));
    if (!table_row(table, id)->label)
        table_row(table, id)->label = arena_copy(&table->arena, bytes_of(label)).at;
    return id;
}

row_id cause_rows_add_remainder(struct table *table, row_id parent, const char *label)
{
    row_id id = cause_rows_add_heading(table, parent, label, HOW_OTHER);
    table_row(table, id)->flags |= ROW_LAST;
    table_row(table, id)->kind = KIND_OTHER;
    return id;
}

void cause_rows_charge(struct table *table, row_id id, struct pair pair)
{
    struct row *row = table_row(table, id);
    EACH_SIDE(side) {
        int64_t size = comparison_item_size(table->comparison, side, pair.items[side]);
        row->self[side] += size;
        row->tally.size[side] += size;
    }
    row->tally.items += !(comparison_item(table->comparison, pair)->flags & ITEM_PART);
}

bool cause_rows_is_input(const struct table *table, row_id id)
{
    return table_row(table, id)->parent == ROOT_ROW && table_row(table, id)->kind == KIND_CAUSE &&
           cause_row(table, id)->cause.how >= HOW_SETTING;
}

bool cause_rows_is_claim(const struct table *table, row_id id)
{
    const struct cause *cause = &cause_row(table, id)->cause;
    return cause->subject || (cause->from != NO_NODE && cause->to == NO_NODE &&
                              graph_role(row_build(table, id)->graph, cause->from) > NODE_ROOT);
}

/* Children have higher ids than their parents. */
void cause_rows_add_up(struct table *table)
{
    for (row_id id = (row_id)(table->row_count - 1); id > ROOT_ROW; id--) {
        struct row *row = table_row(table, id);
        struct row *parent = table_row(table, row->parent);
        if (cause_row(table, id)->is_logged)
            row->tally.items = tally_change(&row->tally) != 0;
        row->flags |=
            cause_rows_is_claim(table, id) || cause_rows_is_input(table, id) ? ROW_SENTENCE : 0;
        bool has_bytes = row->tally.size[BEFORE] || row->tally.size[AFTER];
        bool is_move = cause_row(table, id)->is_edit && cause_row(table, id)->cause.how == HOW_MOVE;
        row->visibility = !has_bytes                             ? ABSENT
                          : tally_change(&row->tally) || is_move ? LISTED
                                                                 : UNLISTED_UNCHANGED;
        if (row->visibility < parent->inner)
            parent->inner = row->visibility;
        tally_add(&parent->tally, &row->tally);
    }
}

struct remainder remainder_of_no_owner(const struct build *build, const struct item *item)
{
    enum kind kind = build_entity(build, item->entity)->kind;
    if (build->graph && graph_can(build->graph, GRAPH_HAS_METADATA) &&
        build_item_node(build, (item_id)(item - build->items.at)) != NO_NODE)
        return (struct remainder){0};
    if (item->layer == LAYER_EXECUTABLE && (item->area == AREA_SYMBOLS || item->area == AREA_DEBUG))
        return (struct remainder){.heading = area_name(item->area), .is_no_ones = true};
    if (item->flags & ITEM_SECTION_REST)
        return (struct remainder){.heading = "Not in the mstat"};
    if (item->layer == LAYER_EXECUTABLE && (kind == KIND_SECTION || kind == KIND_BLOB))
        return (struct remainder){.heading = "Tables and file structure",
                                  .is_no_ones = item->area == AREA_PADDING};
    if (item->role == ROLE_BLOB || (item->role == ROLE_METADATA && !item_is_attachment(item)))
        return (struct remainder){.heading = "Metadata and other blobs"};
    return (struct remainder){.heading = item->role == ROLE_FILE          ? "Other files"
                                         : item->role == ROLE_COMPRESSION ? role_name(item->role)
                                                                          : NULL};
}
