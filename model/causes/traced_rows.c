/* Turns a trace into rows: a cause, and below it the methods and types that it leads to. */
#include "model/causes/making.h"
#include "model/causes/reflection_rows.h"
#include "model/compare/node_match.h"
#include "model/graph/roots.h"

struct placing {
    struct making *making;
    enum side side;
    const struct build *build;
    struct trace trace;
    row_id *rows;      /* by trace node: where its bytes go */
    bool *is_at_cause; /* by trace node: its row is a cause's own */
    struct reflections reflections;
};

static row_id node_row(struct placing *placing, row_id parent, uint64_t key, node_id node,
                       enum how how)
{
    row_id id = making_row(placing->making, parent, key, how);
    struct row *row = table_row(placing->making->table, id);
    if (row->node == NO_NODE) {
        row->node = node;
        row->side = placing->side;
    }
    return id;
}

static row_id input_row_of(struct placing *placing, const struct trace_node *cause)
{
    if (placing->making->changes.all.count == 0)
        return ROOT_ROW;
    node_id node = cause->node;
    struct text assembly = {0};
    struct text *name = &placing->making->name;
    name->size = 0;
    if (placing->build->graph->shapes[node] != SHAPE_ROOT) {
        node_write_assembly(placing->build, node, &assembly);
        node_write_source_name(placing->build, node, NAME_FULL, name);
    }
    struct bytes type = text_bytes(name);
    if (graph_role(placing->build->graph, node) == NODE_METHOD)
        type = bytes_take(type, bytes_last_index(type, '.'));
    bytes_strip_suffix(&type, ".");
    struct changed_code code = {.assembly = text_bytes(&assembly), .name = type};
    row_id row = cause->is_own ? input_rows_find_own(placing->making, type)
                               : input_rows_find(placing->making, code);
    text_free(&assembly);
    return row;
}

static row_id row_of_cause(struct placing *placing, const struct trace_node *cause)
{
    const struct graph *graph = placing->build->graph;
    if (root_is_given(graph, cause->node))
        return node_row(placing, ROOT_ROW, cause->name, cause->node, HOW_ROOT);
    row_id parent = input_row_of(placing, cause);
    if (parent == ROOT_ROW && cause->is_side_effect)
        parent =
            making_remainder(placing->making, ROOT_ROW, "More members of types that were there");
    row_id row = node_row(placing, parent, cause->name, cause->node,
                          graph->shapes[cause->node] == SHAPE_ROOT ? HOW_ROOT : HOW_CALL);
    cause_row(placing->making->table, row)->is_start = true;
    return row;
}

/* What several causes of one upgrade or setting share is still that input's. */
static row_id shared_row(struct placing *placing, const struct trace_node *traced)
{
    struct table *table = placing->making->table;
    struct text *name = &placing->making->name;
    row_id parent = table_row(table, placing->rows[traced->causes[0]])->parent;
    name->size = 0;
    text_add_string(name, "shared by ");
    for (uint8_t i = 0; i < traced->cause_count; i++) {
        if (i > 0)
            text_add_string(name, i + 1 == traced->cause_count ? " and " : ", ");
        if (i == TRACE_MOST_NAMED) {
            text_add_string(name, "others");
            break;
        }
        node_write_source_name(placing->build, placing->trace.nodes.at[traced->causes[i]].node,
                               NAME_SHORT, name);
        parent = table_row(table, placing->rows[traced->causes[i]])->parent == parent ? parent
                                                                                      : ROOT_ROW;
    }
    return making_heading(placing->making, parent, text_bytes(name), HOW_OTHER);
}

static bool has_same_causes(const struct trace_node *first, const struct trace_node *second)
{
    return first->cause_count == second->cause_count &&
           memcmp(first->causes, second->causes, sizeof first->causes) == 0;
}

/* What needs two things has only the causes that bring both, so it hangs from the one that fewer
 * bring. */
static uint32_t choose_via(const struct placing *placing, const struct trace_node *traced)
{
    const struct trace *trace = &placing->trace;
    const struct graph *graph = placing->build->graph;
    if (has_same_causes(traced, &trace->nodes.at[traced->via]))
        return traced->via;
    struct edges sources = graph_sources(graph, traced->node);
    for (uint32_t i = 0; graph_is_combined(graph, traced->node) && i < sources.count; i++) {
        uint32_t other = trace->of_node[sources.at[i].node];
        if (other != NO_TRACE_NODE && placing->rows[other] != NO_ROW &&
            has_same_causes(traced, &trace->nodes.at[other]))
            return other;
    }
    return traced->cause_count == 1 ? traced->causes[0] : traced->via;
}

/* The row that a trace node's bytes go to, given the rows of those before it. */
static row_id row_of_traced(struct placing *placing, uint32_t index)
{
    const struct trace_node *traced = &placing->trace.nodes.at[index];
    const struct graph *graph = placing->build->graph;
    placing->is_at_cause[index] = traced->is_cause;
    if (traced->is_cause)
        return row_of_cause(placing, traced);
    uint32_t via = choose_via(placing, traced);
    bool same_causes = has_same_causes(traced, &placing->trace.nodes.at[via]);
    row_id parent = same_causes ? placing->rows[via] : shared_row(placing, traced);
    bool is_first_step = placing->is_at_cause[index] = !same_causes || placing->is_at_cause[via];
    row_id kept =
        same_causes && is_first_step ? reflections_row(&placing->reflections, index) : NO_ROW;
    if (kept != NO_ROW)
        return kept;
    /* Code that a cause needs only for one instantiation still hangs from the method it called. */
    if ((!traced->is_written &&
         !(is_first_step && graph_role(graph, traced->node) == NODE_PROXY)) ||
        graph_purpose(graph, traced->node) == PURPOSE_PLUMBING)
        return parent;
    struct text *name = &placing->making->name;
    name->size = 0;
    node_write_used_name(placing->build, traced->node, NAME_FULL, name);
    uint64_t key = hash_bytes(text_bytes(name));
    if (table_row(placing->making->table, parent)->key == key ||
        bytes_is(text_bytes(name), "<Module>"))
        return parent;
    placing->is_at_cause[index] = false;
    return node_row(placing, parent, key, traced->node, HOW_CALL);
}

/* Causes go first, since a shared row is placed by all of its causes. */
static void place_nodes(struct placing *placing, bool causes)
{
    for (uint32_t i = 0; i < placing->trace.order.count; i++) {
        uint32_t index = placing->trace.order.at[i];
        if (placing->trace.nodes.at[index].is_cause == causes)
            placing->rows[index] = row_of_traced(placing, index);
    }
}

/* Native code is one row for its library, below the managed code that calls it. What is always
 * linked changes only with the inputs. */
static row_id row_of_item(struct placing *placing, row_id row, item_id item)
{
    struct table *table = placing->making->table;
    const struct item *native = build_item(placing->build, item);
    entity_id library = native->role == ROLE_NATIVE
                            ? build_ancestor(placing->build, native->entity, KIND_GROUP)
                            : NO_ENTITY;
    if (library == NO_ENTITY)
        return row;
    const struct entity *entity = build_entity(placing->build, library);
    node_id node = table_row(table, row)->node;
    if (node != NO_NODE && row_build(table, row)->graph->shapes[node] == SHAPE_ROOT) {
        row = input_rows_find(placing->making,
                              (struct changed_code){.assembly = entity_text(entity)});
        row = row == ROOT_ROW
                  ? making_remainder(placing->making, ROOT_ROW, "Linked with the runtime")
                  : row;
    }
    row = making_row(placing->making, row, entity->key, HOW_OTHER);
    table_row(table, row)->side = placing->side;
    table_row(table, row)->entity = library;
    cause_row(table, row)->item = item;
    return row;
}

/* A row about reflection has the nodes that it begins with, and any other cause its edges. */
static void note_frontier(const struct placing *placing)
{
    struct causes *causes = (struct causes *)placing->making->table;
    for (uint32_t i = 0; i < placing->trace.nodes.count; i++) {
        const struct trace_node *traced = &placing->trace.nodes.at[i];
        if (traced->cause_count != 1)
            continue;
        bool begins_reflection = !traced->is_cause &&
                                 placing->rows[i] != placing->rows[traced->via] &&
                                 placing->is_at_cause[i];
        if (begins_reflection || traced->is_cause ||
            !node_is_unshared(causes->table.comparison, AFTER, traced->node))
            VECTOR_PUSH(causes->frontier,
                        (struct frontier_node){
                            .cause = placing->rows[begins_reflection ? i : traced->causes[0]],
                            .node = traced->node});
    }
}

void traced_rows_add(struct making *making, enum side side)
{
    uint32_t count = making->unpaired[side].count;
    if (count == 0)
        return;
    struct placing placing = {
        .making = making, .side = side, .build = making->table->comparison->builds[side]};
    node_id *nodes = memory_resize(NULL, count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = build_item_node(placing.build, making->unpaired[side].at[i].items[side]);
    trace_find(&placing.trace, making->table->comparison, side, &making->own, nodes, count);
    placing.rows = memory_none(placing.trace.nodes.count, sizeof *placing.rows);
    placing.is_at_cause = memory_zeroed(placing.trace.nodes.count, sizeof *placing.is_at_cause);
    placing.reflections =
        (struct reflections){.making = making, .side = side, .trace = &placing.trace};
    place_nodes(&placing, true);
    place_nodes(&placing, false);
    for (uint32_t i = 0; i < count; i++) {
        struct pair pair = making->unpaired[side].at[i];
        row_id row = placing.rows[placing.trace.of_node[nodes[i]]];
        if (row == NO_ROW)
            making_add_item(making, making_remainder(making, ROOT_ROW, "Reason not recorded"),
                            pair);
        else
            making_charge(making, row_of_item(&placing, row, pair.items[side]), pair);
    }
    if (side == AFTER)
        note_frontier(&placing);
    reflections_free(&placing.reflections);
    free(placing.rows);
    free(placing.is_at_cause);
    free(nodes);
    trace_free(&placing.trace);
}

/* That of the largest thing that a root keeps. False if there is none. */
static bool write_kept_assembly(struct table *table, row_id root, struct text *name)
{
    row_id largest = causes_leads_to(table, root);
    name->size = 0;
    if (largest != NO_ROW && table_row(table, largest)->node != NO_NODE)
        node_write_assembly(row_build(table, largest), table_row(table, largest)->node, name);
    return name->size > 0;
}

void traced_rows_name_roots(struct making *making)
{
    struct table *table = making->table;
    struct text *names = &making->name;
    for (row_id id = table_row(table, ROOT_ROW)->first_child; id != NO_ROW;
         id = table_row(table, id)->next) {
        const struct row *row = table_row(table, id);
        const struct build *build = row_build(table, id);
        if (cause_row(table, id)->how != HOW_ROOT || !root_is_given(build->graph, row->node))
            continue;
        node_id root = row->node;
        bool is_file = graph_purpose(build->graph, root) == PURPOSE_ROOT_FILE;
        names->size = 0;
        root_write_inputs(build, root, table->comparison->builds[other_side(row->side)]->inputs,
                          names);
        if (names->size == 0 && !is_file)
            write_kept_assembly(table, id, names);
        if (names->size == 0)
            root_write_inputs(build, root, NULL, names);
        cause_row(table, id)->subject = names->size
                                            ? arena_copy(&table->arena, text_bytes(names)).at
                                            : root_description(build->graph, root);
        table_row(table, id)->flags |= ROW_SENTENCE;
        if (is_file && write_kept_assembly(table, id, names))
            cause_row(table, id)->place = arena_copy(&table->arena, text_bytes(names)).at;
    }
}
