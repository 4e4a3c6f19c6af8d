#include "model/graph/entries.h"

#include "model/build/node_name.h"
#include "model/build/parent_edges.h"
#include "model/graph/cause.h"
#include "model/table/columns.h"
#include "model/table/source.h"

struct entry_row {
    struct node_row node_row;
    node_id needed; /* the node inside */
};

static struct entry_row *entry_at(const struct table *table, row_id id)
{
    return (struct entry_row *)table_row(table, id);
}

struct entry_search {
    struct table *table;
    enum side side;
    const struct graph *graph;
    bool *inside;
    row_id *entries;  /* by node: the entry that it was first reached through */
    struct map rows;  /* by outside node */
    struct map types; /* inside, by type_key */
    VECTOR(node_id) trail;
};

/* A type has a node for each thing that is kept of it, and they share this key. */
static uint64_t type_key(const struct build *build, node_id node)
{
    uint64_t arguments[MOST_ARGUMENT_KEYS];
    uint32_t count = node_argument_keys(build, node, arguments);
    return hash_join(
        node_keys(build, node).self,
        hash_bytes((struct bytes){(const char *)arguments, count * sizeof *arguments}));
}

static bool is_caller(const struct entry_search *entry_search, node_id node)
{
    const struct graph *graph = entry_search->graph;
    return graph_is_written(graph, node) && !graph_node_is(graph, node, NODE_IS_PLUMBING) &&
           (graph_role(graph, node) != NODE_TYPE ||
            map_get(&entry_search->types,
                    type_key(entry_search->table->comparison->builds[entry_search->side], node)) ==
                MAP_NONE);
}

/* Steps over bookkeeping and async plumbing to the nearest node that a person wrote, or that is
 * inside. */
static node_id nearest_written(const struct entry_search *entry_search, node_id node)
{
    const struct graph *graph = entry_search->graph;
    for (uint32_t steps = 0;
         steps < graph->node_count && !entry_search->inside[node] && !is_caller(entry_search, node);
         steps++) {
        const struct edge *edge = parent_edge(graph, graph->parent_edges, node);
        if (!edge)
            break;
        node = edge->node;
    }
    return node;
}

static row_id entry_row(struct entry_search *entry_search, struct edge outside, node_id inside)
{
    struct table *table = entry_search->table;
    row_id id = (row_id)map_add(&entry_search->rows, hash_join(0, outside.node), table->row_count);
    if (id == table->row_count) {
        node_rows_add(table, ROOT_ROW, NO_ROW, entry_search->side, outside);
        table_row(table, id)->tally.size[AFTER] = 0;
        entry_at(table, id)->needed = inside;
    }
    return id;
}

/* The last entry on the way from a root to `node`, which is inside; ROOT_ROW if there is none. */
static row_id find_entry(struct entry_search *entry_search, node_id node)
{
    row_id entry = entry_search->entries[node];
    while (entry == NO_ROW) {
        entry_search->entries[node] = ROOT_ROW; /* which also ends a cycle */
        VECTOR_PUSH(entry_search->trail, node);
        const struct edge *edge =
            parent_edge(entry_search->graph, entry_search->graph->parent_edges, node);
        node_id source = edge ? nearest_written(entry_search, edge->node) : NO_NODE;
        if (source == NO_NODE)
            entry = ROOT_ROW;
        else if (!entry_search->inside[source])
            entry = entry_row(entry_search, (struct edge){source, edge->reason}, node);
        else
            entry = entry_search->entries[node = source];
    }
    while (entry_search->trail.count)
        entry_search->entries[entry_search->trail.at[--entry_search->trail.count]] = entry;
    return entry;
}

/* A full graph has more ways in than the first. */
static void add_other_entries(struct entry_search *entry_search, node_id node)
{
    struct edges sources = graph_sources(entry_search->graph, node);
    for (uint32_t i = 0; sources.count > 1 && i < sources.count; i++) {
        node_id source = nearest_written(entry_search, sources.at[i].node);
        if (!entry_search->inside[source] &&
            parent_edges_reach(entry_search->graph, entry_search->graph->parent_edges, source))
            entry_row(entry_search, (struct edge){source, sources.at[i].reason}, node);
    }
}

static void write_remark(struct table *table, row_id row, struct text *text)
{
    if (table_row(table, row)->node == NO_NODE)
        return;
    struct text target = {0};
    size_t start = text->size;
    node_rows_write_status(table, row, text);
    text_add_string(text, text->size > start ? " " : "");
    node_write_name(row_build(table, row), entry_at(table, row)->needed,
                    graph_is_written(row_build(table, row)->graph, entry_at(table, row)->needed)
                        ? AS_WRITTEN
                        : AS_MEMBER,
                    NAME_SHORT, &target);
    verb_write(node_rows_verb(table, row), text_bytes(&target), text);
    text_free(&target);
}

/* Generated code is named for the method that it comes from. */
static void write_name(struct table *table, row_id row, enum name_form form, struct text *text)
{
    size_t start = text->size;
    node_rows_name(table, row, form, text);
    if (form != NAME_FULL && bytes_contain(text_since(text, start), ".<")) {
        text->size = start;
        node_write_name(row_build(table, row), table_row(table, row)->node, AS_WRITTEN, form, text);
    }
}

static void needs(struct visit visit, struct text *text)
{
    if (visit_row(visit)->node != NO_NODE)
        node_write_name(row_build(visit.table, visit.row), entry_at(visit.table, visit.row)->needed,
                        AS_NODE, NAME_FULL, text);
}

static struct row_use use_of(struct table *table, row_id id)
{
    const struct row *row = table_row(table, id);
    return (struct row_use){.side = row->side,
                            .method = row->node,
                            .used = row->node == NO_NODE ? NO_NODE : entry_at(table, id)->needed};
}

static const struct table_class entries_class = {.use = use_of,
                                                 .row_size = sizeof(struct entry_row),
                                                 .name = write_name,
                                                 .remark = write_remark,
                                                 .select = node_rows_select};
static const struct column column_needs = {.id = "needs", .type = COLUMN_TEXT, .text = needs};

struct table *entries_new(const struct comparison *comparison, enum side side,
                          const struct selection *region, struct node_list nodes)
{
    const struct build *build = comparison->builds[side];
    struct table *table = table_new(&entries_class, comparison);
    table_row(table, ROOT_ROW)->label = arena_copy(&table->arena, text_bytes(&region->name)).at;
    table->title = arena_format(&table->arena, "What needs %s, from outside it, in %s",
                                table_row(table, ROOT_ROW)->label, build->name);
    table_add_columns(table, (const struct column *[]){&column_depth, &column_name, &column_reason,
                                                       &column_node_size, &column_node_status,
                                                       &column_node, &column_needs, NULL});
    table_add_source(table);
    table->order = table->measure = &column_node_size;
    struct entry_search entry_search = {.table = table, .side = side, .graph = build->graph};
    entry_search.inside = memory_zeroed(build->graph->node_count, sizeof *entry_search.inside);
    entry_search.entries = memory_none(build->graph->node_count, sizeof *entry_search.entries);
    for (uint32_t i = 0; i < nodes.count; i++) {
        entry_search.inside[nodes.at[i]] = true;
        if (graph_role(build->graph, nodes.at[i]) == NODE_TYPE)
            map_add(&entry_search.types, type_key(build, nodes.at[i]), i);
    }
    for (uint32_t i = 0; i < region->items[side].count; i++) {
        node_id node = build_item_node(build, region->items[side].at[i]);
        row_id entry = node == NO_NODE ? ROOT_ROW : find_entry(&entry_search, node);
        int64_t size = comparison_item_size(comparison, side, region->items[side].at[i]);
        table_row(table, ROOT_ROW)->tally.size[AFTER] += size;
        if (entry != ROOT_ROW)
            table_row(table, entry)->tally.size[AFTER] += size;
    }
    for (uint32_t i = 0; i < nodes.count; i++)
        add_other_entries(&entry_search, nodes.at[i]);
    free(entry_search.inside);
    free(entry_search.entries);
    free(entry_search.trail.at);
    map_free(&entry_search.rows);
    map_free(&entry_search.types);
    return table;
}

void entries_summarise(struct table *entries, const char *arrow, struct text *text)
{
    row_id largest = table_first_child(entries, ROOT_ROW);
    if (largest == NO_ROW)
        return;
    table_write_name(entries, largest, NAME_SHORT, text);
    text_add_string(text, arrow);
    node_write_name(row_build(entries, largest), entry_at(entries, largest)->needed, AS_WRITTEN,
                    NAME_SHORT, text);
    if (entries->row_count > 2)
        text_format(text, ", and %u more", entries->row_count - 2);
}
