#include "model/graph/walker.h"

#include "model/build/node_name.h"
#include "model/graph/node_rows.h"
#include "model/table/columns.h"

enum heading { TO_SOURCES, TO_TARGETS, FROM_ROOTS };

struct walker_row {
    struct node_row node_row;
    enum heading heading; /* which way it opens */
    node_id partner;      /* the other half of a two-part reason, or NO_NODE */
};

static struct walker_row *walker_row(const struct table *table, row_id id)
{
    return (struct walker_row *)table_row(table, id);
}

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
    walker_row(table, id)->heading = heading;
    walker_row(table, id)->partner = partner;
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

static row_id add_heading(struct walker *walker, row_id previous, enum heading heading,
                          const char *label)
{
    struct table *table = &walker->table;
    row_id id = table_add_row(table, ROOT_ROW, previous, KIND_GROUP);
    struct row *row = table_row(table, id);
    row->label = label;
    row->key = heading;
    row->flags = ROW_STARTS_OPEN;
    row->inner = neighbours(walker, heading, walker->centre).count ? LISTED : ABSENT;
    walker_row(table, id)->heading = heading;
    return id;
}

static void fill(struct table *table, row_id id)
{
    struct walker *walker = (struct walker *)table;
    const struct row *row = table_row(table, id);
    enum heading heading = walker_row(table, id)->heading;
    if (heading != FROM_ROOTS) {
        add_neighbours(walker, id, heading, row->node == NO_NODE ? walker->centre : row->node);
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
    if (walker_row(table, id)->partner != NO_NODE) {
        text_add_string(text, ", with ");
        node_write_name(row_build(table, id), walker_row(table, id)->partner, AS_NODE, NAME_SHORT,
                        text);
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

static const struct table_class walker_class = {.table_size = sizeof(struct walker),
                                                .row_size = sizeof(struct walker_row),
                                                .fill = fill,
                                                .name = node_rows_name,
                                                .remark = write_remark,
                                                .select = node_rows_select};
static const struct column column_sources = {.id = "sources",
                                             .title = "in",
                                             .type = COLUMN_COUNT,
                                             .number = source_count,
                                             .position = 20,
                                             .priority = 2};
static const struct column column_targets = {.id = "targets",
                                             .title = "out",
                                             .type = COLUMN_COUNT,
                                             .number = target_count,
                                             .position = 21,
                                             .priority = 2};

struct table *walker_new(const struct comparison *comparison, enum side side, node_id node)
{
    struct walker *walker = table_new(&walker_class, comparison);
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
        walker_row(table, ROOT_ROW)->heading = FROM_ROOTS;
        return table;
    }
    root->flags = ROW_FILLED;
    root->tally.size[AFTER] = comparison_node_size(comparison, side, node);
    row_id sources = add_heading(walker, NO_ROW, TO_SOURCES, "is needed by");
    row_id targets = add_heading(walker, sources, TO_TARGETS, "needs");
    table_row(table, targets)->flags |= ROW_LAST;
    return table;
}
