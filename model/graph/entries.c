#include "model/graph/entries.h"

#include "model/graph/support.h"
#include "model/table/columns.h"

/* In a row, `own` is the node inside that it needs. */
struct survey {
    struct table *table;
    enum side side;
    const struct graph *graph;
    bool *inside;
    row_id *entries; /* by node: the entry that it was first reached through */
    struct map rows; /* by outside node */
    VECTOR(node_id) trail;
};

/* Steps over bookkeeping to the nearest node that a person wrote, or that is inside. */
static node_id nearest_written(const struct survey *survey, node_id node)
{
    const struct graph *graph = survey->graph;
    for (uint32_t steps = 0;
         steps < graph->node_count && !survey->inside[node] && !graph_is_written(graph, node);
         steps++) {
        const struct edge *edge = support_edge(graph, graph->support, node);
        if (!edge)
            break;
        node = edge->node;
    }
    return node;
}

static row_id entry_row(struct survey *survey, struct edge outside, node_id inside)
{
    struct table *table = survey->table;
    row_id id = (row_id)map_add(&survey->rows, hash_join(0, outside.node), table->rows.count);
    if (id == table->rows.count) {
        node_rows_add(table, ROOT_ROW, NO_ROW, survey->side, outside);
        table_row(table, id)->tally.size[AFTER] = 0;
        table_row(table, id)->own = inside;
    }
    return id;
}

/* The last entry on the way from a root to `node`, which is inside; ROOT_ROW if there is none. */
static row_id find_entry(struct survey *survey, node_id node)
{
    row_id entry = survey->entries[node];
    while (entry == NO_ROW) {
        survey->entries[node] = ROOT_ROW; /* which also ends a cycle */
        VECTOR_PUSH(survey->trail, node);
        const struct edge *edge = support_edge(survey->graph, survey->graph->support, node);
        node_id source = edge ? nearest_written(survey, edge->node) : NO_NODE;
        if (source == NO_NODE)
            entry = ROOT_ROW;
        else if (!survey->inside[source])
            entry = entry_row(survey, (struct edge){source, edge->reason}, node);
        else
            entry = survey->entries[node = source];
    }
    while (survey->trail.count)
        survey->entries[survey->trail.at[--survey->trail.count]] = entry;
    return entry;
}

/* A full graph has more ways in than the first. */
static void add_other_entries(struct survey *survey, node_id node)
{
    struct edges sources = graph_sources(survey->graph, node);
    for (uint32_t i = 0; sources.count > 1 && i < sources.count; i++) {
        node_id source = nearest_written(survey, sources.at[i].node);
        if (!survey->inside[source])
            entry_row(survey, (struct edge){source, sources.at[i].reason}, node);
    }
}

static void write_target(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct row *row = table_row(table, id);
    if (row->node != NO_NODE)
        node_write_name(row_build(table, id), (node_id)row->own, form, text);
}

static void write_remark(struct table *table, row_id row, struct text *text)
{
    if (table_row(table, row)->node == NO_NODE)
        return;
    text_add_string(text, "needs ");
    write_target(table, row, NAME_SHORT, text);
    text_add_string(text, "  ");
    node_rows_remark(table, row, text);
}

static void needs(struct visit visit, struct text *text)
{
    write_target(visit.table, visit.row, NAME_FULL, text);
}

static const struct table_class entries_class = {NULL, node_rows_name, write_remark,
                                                 node_rows_select, NULL};
static const struct column column_needs = {"needs", NULL, COLUMN_TEXT, NULL, needs, 0, 0};

struct table *entries_new(const struct comparison *comparison, enum side side,
                          const struct selection *region, struct node_list nodes)
{
    const struct build *build = comparison->builds[side];
    struct table *table = table_new(sizeof *table, &entries_class, comparison);
    table_row(table, ROOT_ROW)->label = arena_copy(&table->arena, text_bytes(&region->name)).at;
    table->title = arena_format(&table->arena, "What needs %s, from outside it, in %s",
                                table_row(table, ROOT_ROW)->label, build->name);
    table_add_columns(table, (const struct column *[]){&column_depth, &column_name, &column_reason,
                                                       &column_node_size, &column_node_status,
                                                       &column_node, &column_needs, NULL});
    table->order = table->measure = &column_node_size;
    struct survey survey = {.table = table, .side = side, .graph = build->graph};
    survey.inside = memory_zeroed(build->graph->node_count, sizeof *survey.inside);
    survey.entries = memory_none(build->graph->node_count, sizeof *survey.entries);
    for (uint32_t i = 0; i < nodes.count; i++)
        survey.inside[nodes.at[i]] = true;
    for (uint32_t i = 0; i < region->items[side].count; i++) {
        const struct item *item = build_item(build, region->items[side].at[i]);
        node_id node = build_item_node(build, region->items[side].at[i]);
        row_id entry = node == NO_NODE ? ROOT_ROW : find_entry(&survey, node);
        int64_t size = item->flags & ITEM_FILE_ONLY ? 0 : item->size;
        table_row(table, ROOT_ROW)->tally.size[AFTER] += size;
        if (entry != ROOT_ROW)
            table_row(table, entry)->tally.size[AFTER] += size;
    }
    for (uint32_t i = 0; i < nodes.count; i++)
        add_other_entries(&survey, nodes.at[i]);
    free(survey.inside);
    free(survey.entries);
    free(survey.trail.at);
    map_free(&survey.rows);
    return table;
}

void entries_summarise(struct table *entries, const char *arrow, struct text *text)
{
    row_id largest = table_first_child(entries, ROOT_ROW);
    if (largest == NO_ROW)
        return;
    size_t start = text->size;
    table_write_name(entries, largest, NAME_SHORT, text);
    name_to_source(text, start);
    text_add_string(text, arrow);
    start = text->size;
    write_target(entries, largest, NAME_SHORT, text);
    name_to_source(text, start);
    if (entries->rows.count > 2)
        text_format(text, ", and %u more", entries->rows.count - 2);
}
