#include "model/graph/walker.h"

#include "model/graph/node_rows.h"
#include "model/table/columns.h"

/* A row's `style`. Its `own` is the other half of a two-part reason, or NO_NODE. */
enum heading { TO_SOURCES, TO_TARGETS, FROM_ROOTS };

struct walker {
    struct table table;
    enum side side;
    const struct graph *graph;
    node_id centre;
};

static struct edges neighbours(const struct walker *walker, enum heading heading, node_id node)
{
    return heading == TO_SOURCES ? graph_sources(walker->graph, node)
                                 : graph_targets(walker->graph, node);
}

static void add_neighbour(struct walker *walker, row_id parent, enum heading heading,
                          struct edge edge, node_id partner)
{
    struct table *table = &walker->table;
    row_id id = node_rows_add(table, parent, NO_ROW, walker->side, edge);
    struct row *row = table_row(table, id);
    row->style = (uint8_t)heading;
    row->own = partner;
    for (row_id above = parent; above != NO_ROW; above = table_row(table, above)->parent)
        if (table_row(table, above)->node == edge.node)
            row->flags |= ROW_REPEAT;
    if (!(row->flags & ROW_REPEAT) && neighbours(walker, heading, edge.node).count)
        row->inner = LISTED;
}

/* A combined node gets no row: what lies beyond it does, naming the other half. */
static void add_neighbours(struct walker *walker, row_id parent, enum heading heading, node_id node)
{
    struct edges near = neighbours(walker, heading, node);
    for (uint32_t i = 0; i < near.count; i++) {
        if (!graph_is_combined(walker->graph, near.at[i].node)) {
            add_neighbour(walker, parent, heading, near.at[i], NO_NODE);
            continue;
        }
        const struct edge *both = graph_sources(walker->graph, near.at[i].node).at;
        struct edges far = neighbours(walker, heading, near.at[i].node);
        for (uint32_t k = 0; k < far.count; k++) {
            struct edge edge = far.at[k];
            node_id known = heading == TO_SOURCES ? edge.node : node;
            if (heading == TO_SOURCES)
                edge.reason = near.at[i].reason;
            add_neighbour(walker, parent, heading, edge, both[both[0].node == known].node);
        }
    }
}

static void add_heading(struct walker *walker, row_id previous, enum heading heading,
                        const char *label)
{
    struct table *table = &walker->table;
    struct row *row = table_row(table, table_add_row(table, ROOT_ROW, previous, KIND_GROUP));
    row->label = label;
    row->key = heading;
    row->style = (uint8_t)heading;
    row->flags = ROW_OPEN;
    row->inner = neighbours(walker, heading, walker->centre).count ? LISTED : ABSENT;
}

static void fill(struct table *table, row_id id)
{
    struct walker *walker = (struct walker *)table;
    const struct row *row = table_row(table, id);
    if (row->style != FROM_ROOTS) {
        add_neighbours(walker, id, (enum heading)row->style,
                       row->node == NO_NODE ? walker->centre : row->node);
        return;
    }
    for (node_id node = 0; node < walker->graph->node_count; node++)
        if (walker->graph->shapes[node] == SHAPE_ROOT)
            add_neighbour(walker, id, TO_TARGETS, (struct edge){node, REASON_NONE}, NO_NODE);
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    const struct row *row = table_row(table, id);
    if (row->node == NO_NODE || id == ROOT_ROW)
        return;
    if (row->flags & ROW_REPEAT)
        text_add_string(text, "(cycle) ");
    node_rows_remark(table, id, text);
    if (row->own != NO_NODE) {
        text_add_string(text, ", with ");
        node_write_name(row_build(table, id), (node_id)row->own, NAME_SHORT, text);
    }
}

static int64_t degree(struct visit visit, enum heading heading)
{
    node_id node = visit_row(visit)->node;
    return node == NO_NODE
               ? NO_VALUE
               : (int64_t)neighbours((const struct walker *)visit.table, heading, node).count;
}

static int64_t source_count(struct visit visit)
{
    return degree(visit, TO_SOURCES);
}

static int64_t target_count(struct visit visit)
{
    return degree(visit, TO_TARGETS);
}

static const struct table_class walker_class = {fill, node_rows_name, write_remark,
                                                node_rows_select, NULL};
static const struct column column_sources = {"sources", "in", COLUMN_COUNT, source_count, NULL,
                                             20,        2};
static const struct column column_targets = {"targets", "out", COLUMN_COUNT, target_count, NULL,
                                             21,        2};

struct table *walker_new(const struct comparison *comparison, enum side side, node_id node)
{
    struct walker *walker = table_new(sizeof *walker, &walker_class, comparison);
    struct table *table = &walker->table;
    const struct build *build = comparison->builds[side];
    walker->side = side;
    walker->graph = build->graph;
    walker->centre = node;
    table->endless = true;
    table->order = &column_node_size;
    table->title = arena_format(&table->arena, "The graph of %s", build->name);
    table_add_columns(table, (const struct column *[]){&column_depth, &column_name, &column_reason,
                                                       &column_node_size, &column_node_status,
                                                       &column_node, &column_sources,
                                                       &column_targets, NULL});
    struct row *root = table_row(table, ROOT_ROW);
    root->side = side;
    root->node = node;
    root->inner = LISTED;
    if (node == NO_NODE) {
        root->label = "Roots";
        root->style = FROM_ROOTS;
        return table;
    }
    root->flags = ROW_FILLED;
    root->tally.size[AFTER] = node_size(build, node);
    add_heading(walker, NO_ROW, TO_SOURCES, "is needed by");
    add_heading(walker, (row_id)1, TO_TARGETS, "needs");
    table_row(table, (row_id)2)->flags |= ROW_LAST;
    return table;
}
