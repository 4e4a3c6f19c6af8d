#include "model/graph/node_rows.h"

#include "model/build/node_name.h"
#include "model/compare/node_match.h"

static uint32_t reason_of(const struct row *row)
{
    return ((const struct node_row *)row)->reason;
}

row_id node_rows_add(struct table *table, row_id parent, row_id previous, enum side side,
                     struct edge edge)
{
    const struct build *build = table->comparison->builds[side];
    row_id id = table_add_row(table, parent, previous, KIND_NODE);
    struct row *row = table_row(table, id);
    row->side = side;
    row->node = edge.node;
    ((struct node_row *)row)->reason = edge.reason;
    row->key = graph_edge_key(build->graph, edge);
    row->tally.size[AFTER] = row->self[AFTER] =
        comparison_node_size(table->comparison, side, edge.node);
    if (!graph_is_written(build->graph, edge.node))
        row->flags |= ROW_MINOR;
    table_row(table, parent)->inner = LISTED;
    return id;
}

void node_rows_name(struct table *table, row_id row, enum name_form form, struct text *text)
{
    node_write_name(row_build(table, row), table_row(table, row)->node, AS_NODE, form, text);
}

void node_rows_select(struct table *table, row_id id, struct selection *selection)
{
    const struct row *row = table_row(table, id);
    if (row->node != NO_NODE)
        selection_add_node(selection, row_build(table, id), row->side, row->node);
}

enum verb node_rows_verb(const struct table *table, row_id id)
{
    return row_build(table, id)->graph->verbs[reason_of(table_row(table, id))];
}

static void reason(struct visit visit, struct text *text)
{
    if (visit_row(visit)->node != NO_NODE)
        graph_write_reason(row_build(visit.table, visit.row)->graph, reason_of(visit_row(visit)),
                           text);
}

static bool is_unshared(const struct table *table, const struct row *row)
{
    const struct build *other = table->comparison->builds[other_side(row->side)];
    if (row->node == NO_NODE || !node_is_unshared(table->comparison, row->side, row->node))
        return false;
    return other->graph || comparison_node_size(table->comparison, row->side, row->node);
}

static void status(struct visit visit, struct text *text)
{
    const struct row *row = visit_row(visit);
    if (is_unshared(visit.table, row))
        text_add_string(text, row->side == AFTER ? "added" : "removed");
    else if (row->node != NO_NODE && visit.table->comparison->builds[BEFORE] &&
             !node_is_unshared(visit.table->comparison, row->side, row->node))
        text_add_string(text, "same");
}

void node_rows_write_status(struct table *table, row_id id, struct text *text)
{
    if (is_unshared(table, table_row(table, id)))
        text_add_string(text, table_row(table, id)->side == AFTER ? "[new]" : "[gone]");
}

void node_rows_remark(struct table *table, row_id id, struct text *text)
{
    size_t start = text->size;
    node_rows_write_status(table, id, text);
    text_add_string(
        text, text->size > start && reason_of(table_row(table, id)) != REASON_NONE ? " " : "");
    reason(table_visit(table, id), text);
}

static int64_t size(struct visit visit)
{
    const struct row *row = visit_row(visit);
    return row->node == NO_NODE && row->tally.size[AFTER] == 0 ? NO_VALUE : row->tally.size[AFTER];
}

static void label(struct visit visit, struct text *text)
{
    if (visit_row(visit)->node != NO_NODE)
        graph_write_label(row_build(visit.table, visit.row)->graph, visit_row(visit)->node, text);
}

const struct column column_reason = {.id = "reason", .type = COLUMN_TEXT, .text = reason};
const struct column column_node_size = {.id = "size",
                                        .title = "size",
                                        .type = COLUMN_BYTES,
                                        .number = size,
                                        .position = 10,
                                        .priority = 1};
const struct column column_node_status = {.id = "status", .type = COLUMN_TEXT, .text = status};
const struct column column_node = {.id = "node", .type = COLUMN_TEXT, .text = label};

struct node_list selection_nodes(const struct selection *selection,
                                 const struct comparison *comparison, enum side side)
{
    uint32_t chosen = selection->nodes[side].count;
    uint32_t most = chosen + selection->items[side].count;
    struct node_list list = {memory_resize(NULL, most, sizeof(node_id)), 0};
    struct map seen = {0};
    for (uint32_t i = 0; i < most; i++) {
        node_id node = i < chosen ? selection->nodes[side].at[i]
                                  : build_item_node(comparison->builds[side],
                                                    selection->items[side].at[i - chosen]);
        if (node != NO_NODE && map_add(&seen, hash_join(0, node), list.count) == list.count)
            list.at[list.count++] = node;
    }
    map_free(&seen);
    return list;
}

const struct graph *graph_require(const struct build *build, struct error *error)
{
    if (!build->graph && build->graph_problem)
        error_format(error, "%s", build->graph_problem);
    else if (!build->graph)
        error_format(error, "%s has no dependency graph", build->name);
    return build->graph;
}
