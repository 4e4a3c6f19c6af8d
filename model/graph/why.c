#include "model/graph/why.h"

#include "model/build/parent_edges.h"
#include "model/compare/node_match.h"
#include "model/graph/entries.h"
#include "model/graph/node_rows.h"
#include "model/graph/unknowns.h"
#include "model/table/columns.h"
#include "model/table/source.h"

enum branch { BRANCH_ONLY, BRANCH_PRIMARY, BRANCH_SECONDARY };

struct why_row {
    struct node_row node_row;
    uint32_t distance; /* from the subject */
    enum branch branch;
    node_id used; /* the nearest node below it that a person wrote */
    bool closes_cycle;
    bool heads_fork; /* it begins the other branch of a two-part reason */
};

static struct why_row *why_row(const struct table *table, row_id id)
{
    return (struct why_row *)table_row(table, id);
}

/* A chain that is still to be followed. */
struct chain {
    row_id parent;
    struct edge edge;
    enum branch branch;
    uint32_t distance;
    node_id used;
};

struct why {
    struct table table;
    enum side side;
    const struct graph *graph;
    const uint32_t *parent_edges;
    struct map listed; /* the nodes that have a row */
};

typedef VECTOR(struct chain) chains;

/* Steps from a listed node to what keeps it. At a combined node it takes the branch that only this
 * build has, or else the primary, and leaves the other in `forks`. */
static bool step(const struct why *why, row_id row, struct chain *chain, chains *forks)
{
    const struct edge *edge = parent_edge(why->graph, why->parent_edges, chain->edge.node);
    if (!edge)
        return false;
    bool is_written = graph_is_written(why->graph, chain->edge.node) &&
                      !graph_node_is(why->graph, chain->edge.node, NODE_IS_PLUMBING);
    *chain = (struct chain){chain->parent, *edge, BRANCH_ONLY, chain->distance + 1,
                            is_written || chain->used == NO_NODE ? chain->edge.node : chain->used};
    if (!graph_is_combined(why->graph, edge->node))
        return true;
    const struct comparison *comparison = why->table.comparison;
    const struct edge *both = graph_sources(why->graph, edge->node).at;
    bool second = node_is_unshared(comparison, why->side, both[1].node) &&
                  !node_is_unshared(comparison, why->side, both[0].node);
    VECTOR_PUSH(*forks, (struct chain){row,
                                       {both[!second].node, edge->reason},
                                       second ? BRANCH_PRIMARY : BRANCH_SECONDARY,
                                       chain->distance,
                                       chain->used});
    chain->edge.node = both[second].node;
    chain->branch = second ? BRANCH_SECONDARY : BRANCH_PRIMARY;
    return true;
}

/* In a first-mark graph. A way of more steps than there are nodes goes round in a circle. */
static bool has_root(const struct graph *graph, node_id node)
{
    for (uint32_t steps = 0; steps < graph->node_count; steps++) {
        const struct edge *edge = parent_edge(graph, NULL, node);
        if (!edge)
            return true;
        node = edge->node;
    }
    return false;
}

/* The main chain is listed first, so it is the one that reaches a root. */
static void follow(struct why *why, node_id start)
{
    chains forks = {0};
    VECTOR_PUSH(forks, (struct chain){ROOT_ROW, {start, REASON_NONE}, BRANCH_ONLY, 0, NO_NODE});
    for (uint32_t next = 0; next < forks.count; next++) {
        struct chain chain = forks.at[next];
        row_id previous = NO_ROW;
        uint32_t first = why->table.row_count;
        for (bool going = true; going;) {
            row_id id = node_rows_add(&why->table, chain.parent, previous, why->side, chain.edge);
            bool heads_fork = next > 0 && chain.parent == forks.at[next].parent;
            previous = heads_fork ? NO_ROW : id;
            chain.parent = heads_fork ? id : chain.parent;
            struct row *row = table_row(&why->table, id);
            why_row(&why->table, id)->distance = chain.distance;
            why_row(&why->table, id)->branch = chain.branch;
            why_row(&why->table, id)->used = chain.used;
            why_row(&why->table, id)->heads_fork = heads_fork;
            row->flags |= heads_fork ? 0 : ROW_STARTS_OPEN;
            uint32_t earlier = map_add(&why->listed, hash_join(0, chain.edge.node), id);
            row->flags |= earlier != id ? ROW_REPEAT : 0;
            why_row(&why->table, id)->closes_cycle = earlier != id && earlier >= first &&
                                                     !why->parent_edges &&
                                                     !has_root(why->graph, chain.edge.node);
            going = !(row->flags & ROW_REPEAT) && step(why, id, &chain, &forks);
        }
    }
    free(forks.at);
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    if (form == NAME_LABEL && why_row(table, id)->heads_fork)
        text_add_string(text, "and ");
    node_rows_name(table, id, form, text);
}

const char *why_ending(const struct table *table, row_id id)
{
    const struct why *why = (const struct why *)table;
    const struct row *row = table_row(table, id);
    return why_row(table, id)->closes_cycle                        ? "(a cycle, with no root)"
           : row->flags & ROW_REPEAT                               ? "(chain shown elsewhere)"
           : why->graph->shapes[row->node] == SHAPE_ROOT           ? "(root)"
           : parent_edge(why->graph, why->parent_edges, row->node) ? NULL
           : why->parent_edges != why->graph->parent_edges         ? "(nothing keeps it)"
           : graph_sources(why->graph, row->node).count &&
                   graph_can(why->graph, GRAPH_EDGES_SUFFICE)
               ? "(a cycle, with no root)"
               : "(reason not recorded)";
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    if (table_row(table, id)->node == NO_NODE)
        return;
    size_t start = text->size;
    node_rows_remark(table, id, text);
    if (why_ending(table, id))
        text_format(text, "%s%s", text->size > start ? " " : "", why_ending(table, id));
}

static void release(struct table *table)
{
    map_free(&((struct why *)table)->listed);
}

static int64_t distance(struct visit visit)
{
    return why_row(visit.table, visit.row)->distance;
}

static void branch(struct visit visit, struct text *text)
{
    static const char *const names[] = {"", "primary", "secondary"};
    text_add_string(text, names[why_row(visit.table, visit.row)->branch]);
}

static int64_t other_sources(struct visit visit)
{
    const struct why *why = (const struct why *)visit.table;
    node_id node = visit_row(visit)->node;
    uint32_t count = node == NO_NODE ? 0 : graph_sources(why->graph, node).count;
    return count > 1 ? (int64_t)count - 1 : NO_VALUE;
}

static struct row_use use_of(struct table *table, row_id id)
{
    const struct row *row = table_row(table, id);
    return (struct row_use){.side = row->side,
                            .method = row->node,
                            .used = row->node == NO_NODE ? NO_NODE : why_row(table, id)->used};
}

static const struct table_class why_class = {.table_size = sizeof(struct why),
                                             .row_size = sizeof(struct why_row),
                                             .name = write_name,
                                             .remark = write_remark,
                                             .select = node_rows_select,
                                             .use = use_of,
                                             .release = release};
static const struct column column_distance = {
    .id = "depth", .type = COLUMN_COUNT, .number = distance};
static const struct column column_branch = {.id = "branch", .type = COLUMN_TEXT, .text = branch};
static const struct column column_others = {.id = "other_sources",
                                            .title = "others",
                                            .type = COLUMN_COUNT,
                                            .number = other_sources,
                                            .position = 20,
                                            .priority = 2};

/* How many types a type's node is nested in, up to seven. */
static int64_t nesting(const struct build *build, node_id node)
{
    item_id item = build->node_items[node];
    int64_t types = 0;
    for (entity_id id = item == NO_ITEM ? NO_ENTITY : build_item(build, item)->entity;
         id != NO_ENTITY && types < 7; id = build_entity(build, id)->parent)
        types += build_entity(build, id)->kind == KIND_TYPE;
    return types;
}

/* Of several nodes, the one to explain: the largest, or else the one nearest a root that leads
 * to it, since a chain from there says the most. */
static node_id choose_start(const struct why *why, struct node_list nodes, enum kind kind)
{
    struct map members = {0};
    node_id start = NO_NODE;
    int64_t best = -1;
    for (uint32_t i = 0; i < nodes.count; i++) {
        node_id node = nodes.at[i];
        map_add(&members, hash_join(0, node), node);
        int64_t score = comparison_node_size(why->table.comparison, why->side, node);
        score |= (int64_t)(graph_sources(why->graph, node).count > 0) << 58;
        if (kind == KIND_TYPE && graph_role(why->graph, node) == NODE_TYPE)
            score |= (int64_t)1 << 59 |
                     (7 - nesting(why->table.comparison->builds[why->side], node)) << 55;
        score |= (int64_t)node_is_unshared(why->table.comparison, why->side, node) << 60;
        score |= (int64_t)parent_edges_reach(why->graph, why->parent_edges, node) << 61;
        if (score > best) {
            best = score;
            start = node;
        }
    }
    bool is_type = kind == KIND_TYPE && graph_role(why->graph, start) == NODE_TYPE;
    bool is_new = node_is_unshared(why->table.comparison, why->side, start);
    struct chain chain = {.edge = {start, REASON_NONE}};
    chains forks = {0};
    while (!is_type && nodes.count > 1 && chain.distance < why->graph->node_count &&
           step(why, NO_ROW, &chain, &forks))
        if (map_get(&members, hash_join(0, chain.edge.node)) != MAP_NONE &&
            is_new == node_is_unshared(why->table.comparison, why->side, chain.edge.node))
            start = chain.edge.node;
    free(forks.at);
    map_free(&members);
    return start;
}

enum side why_side(const struct comparison *comparison, const struct selection *subject)
{
    if (!comparison->builds[BEFORE] || subject->nodes[AFTER].count)
        return AFTER;
    if (subject->nodes[BEFORE].count)
        return BEFORE;
    int64_t sizes[SIDES] = {0};
    EACH_SIDE(side)
        for (uint32_t i = 0; i < subject->items[side].count; i++)
            sizes[side] += comparison_item_size(comparison, side, subject->items[side].at[i]);
    bool only_inlined_now = sizes[AFTER] == 0 && sizes[BEFORE] > 0;
    return subject->items[AFTER].count == 0 || only_inlined_now ? BEFORE : AFTER;
}

static bool can_remove(const struct build *build, struct error *error)
{
    if (build->graph->has_every_edge)
        return true;
    return error_set(error,
                     "%s records only the first reason for each node, so it has no other "
                     "paths; " FULL_GRAPH_ADVICE,
                     build->graph->name);
}

static void take_out(struct why *why, const struct selection *without)
{
    struct node_list gone = selection_nodes(without, why->table.comparison, why->side);
    bool *removed = memory_zeroed(why->graph->node_count, sizeof *removed);
    for (uint32_t i = 0; i < gone.count; i++)
        removed[gone.at[i]] = true;
    why->parent_edges = arena_hold(&why->table.arena, free, parent_edges_find(why->graph, removed));
    why->table.title = arena_format(&why->table.arena, "%s, without %.*s", why->table.title,
                                    BYTES_PRINT(text_bytes(&without->name)));
    free(removed);
    free(gone.at);
}

static struct table *make_chain(const struct comparison *comparison, enum side side,
                                const struct selection *subject, const struct selection *without,
                                struct node_list nodes)
{
    struct why *why = table_new(&why_class, comparison);
    struct table *table = &why->table;
    why->side = side;
    why->graph = comparison->builds[side]->graph;
    why->parent_edges = why->graph->parent_edges;
    table->headless = true;
    table->title =
        arena_format(&table->arena, "Why %.*s is in %s", BYTES_PRINT(text_bytes(&subject->name)),
                     comparison->builds[side]->name);
    table_row(table, ROOT_ROW)->label =
        arena_format(&table->arena, "why %.*s", BYTES_PRINT(text_bytes(&subject->name)));
    table_add_columns(table, (const struct column *[]){
                                 &column_distance, &column_name, &column_reason, &column_node_size,
                                 &column_node_status, &column_node, &column_branch,
                                 why->graph->has_every_edge ? &column_others : NULL, NULL});
    table_add_source(table);
    if (without)
        take_out(why, without);
    node_id start = choose_start(why, nodes, subject->kind);
    follow(why, start);
    if (without && !parent_edges_reach(why->graph, why->parent_edges, start))
        VECTOR_PUSH(table->notes, "Nothing else keeps it: it would leave the binary.");
    if (why->graph->producer->note_on_chains)
        VECTOR_PUSH(table->notes, why->graph->producer->note_on_chains);
    struct unknowns unknowns = {0};
    for (row_id id = (row_id)1; id < table->row_count; id++)
        unknowns_see_node(&unknowns, why->graph, table_row(table, id)->node);
    unknowns_tell(&unknowns, why->graph, table);
    return table;
}

/* The subject's nodes in the graph that explains it. If there are none, `error` says why. */
static struct node_list find_nodes(const struct comparison *comparison, enum side side,
                                   const struct selection *subject, struct error *error)
{
    const struct graph *graph = graph_require(comparison->builds[side], error);
    struct node_list nodes =
        graph ? selection_nodes(subject, comparison, side) : (struct node_list){0};
    if (graph && nodes.count == 0)
        error_format(error, "%.*s has no node in %s, so its reason is not recorded",
                     BYTES_PRINT(text_bytes(&subject->name)), graph->name);
    return nodes;
}

node_id why_start(const struct comparison *comparison, const struct selection *subject,
                  struct error *error)
{
    struct why why = {.table.comparison = comparison, .side = why_side(comparison, subject)};
    struct node_list nodes = find_nodes(comparison, why.side, subject, error);
    node_id start = NO_NODE;
    if (nodes.count) {
        why.graph = comparison->builds[why.side]->graph;
        why.parent_edges = why.graph->parent_edges;
        start = choose_start(&why, nodes, subject->kind);
    }
    free(nodes.at);
    return start;
}

/* A native library has few ways in, and the chain to the largest says more than a list of them. */
static bool is_region(const struct build *build, const struct selection *subject,
                      struct node_list nodes)
{
    enum kind kind = subject->kind;
    bool is_native = true;
    for (uint32_t i = 0; is_native && i < nodes.count; i++)
        is_native = graph_role(build->graph, nodes.at[i]) == NODE_NATIVE;
    return !is_native && (kind == KIND_ASSEMBLY || kind == KIND_NAMESPACE || kind == KIND_GROUP ||
                          kind == KIND_FILE || kind == KIND_TOTAL);
}

struct table *why_new(const struct comparison *comparison, const struct selection *subject,
                      const struct selection *without, struct error *error)
{
    enum side side = why_side(comparison, subject);
    struct node_list nodes = find_nodes(comparison, side, subject, error);
    struct table *table = NULL;
    if (nodes.count && !without && is_region(comparison->builds[side], subject, nodes))
        table = entries_new(comparison, side, subject, nodes);
    else if (nodes.count && (!without || can_remove(comparison->builds[side], error)))
        table = make_chain(comparison, side, subject, without, nodes);
    free(nodes.at);
    return table;
}
