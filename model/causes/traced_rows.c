/* Turns a trace into rows: a cause, and below it the methods and types that it leads to. */
#include "model/build/node_name.h"
#include "model/causes/change_sorting.h"
#include "model/causes/trace.h"
#include "model/compare/node_match.h"

struct placing {
    struct change_sorting *sorting;
    enum side side;
    const struct build *build;
    struct trace trace;
    row_id *rows;      /* by trace node: where its bytes go */
    bool *is_at_cause; /* by trace node: its row is a cause's own */
    struct cause_site site;
    struct map main_types; /* by the trace node of an annotation: that of a type which it names */
    uint32_t searches;     /* for annotated methods, each of which reads the whole graph */
};

/* For a trace node that is no cause: the edge that first leads to it, as a cause. */
static struct cause cause_of_step(const struct placing *placing, const struct trace_node *traced)
{
    const struct trace_node *nodes = placing->trace.nodes.at;
    return cause_of_edge(placing->site, nodes[traced->causes[0]].node, nodes[traced->via].node,
                         (struct edge){traced->node, traced->reason});
}

static bool is_kept_for_reflection(const struct placing *placing, const struct trace_node *traced)
{
    const struct trace_node *nodes = placing->trace.nodes.at;
    return traced->via != NO_TRACE_NODE && nodes[traced->causes[0]].is_own &&
           cause_is_reflection(placing->build->graph, nodes[traced->via].node, traced->node);
}

/* An annotation also keeps the members that its type inherits, which go in that type's row. */
static void find_main_types(struct placing *placing)
{
    for (uint32_t i = 0; i < placing->trace.nodes.count; i++) {
        const struct trace_node *traced = &placing->trace.nodes.at[i];
        if (!is_kept_for_reflection(placing, traced) ||
            map_get(&placing->main_types, hash_join(0, traced->via)) != MAP_NONE)
            continue;
        struct cause cause = cause_of_step(placing, traced);
        if (!cause_keeps_only_a_base(&cause))
            map_add(&placing->main_types, hash_join(0, traced->via), i);
    }
}

static bool has_argument(const struct build *build, node_id node, uint64_t type)
{
    uint64_t arguments[MOST_ARGUMENT_KEYS];
    enum node_role role = graph_role(build->graph, node);
    uint32_t count =
        role == NODE_METHOD || role == NODE_PROXY ? node_argument_keys(build, node, arguments) : 0;
    return count && arguments[count - 1] == type;
}

/* The edge has only the annotated parameter's name. The method is the one that the same code calls
 * with the kept type for its argument, if there is one. */
static node_id find_annotated(struct placing *placing, const struct trace_node *analysis,
                              uint64_t type)
{
    enum { MOST_SEARCHES = 32 };
    const struct graph *graph = placing->build->graph;
    if (analysis->via == NO_TRACE_NODE || placing->searches++ >= MOST_SEARCHES)
        return NO_NODE;
    node_id caller = placing->trace.nodes.at[analysis->via].node;
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        for (uint32_t i = 0; i < sources.count; i++)
            if (sources.at[i].node == caller && has_argument(placing->build, node, type))
                return node;
    }
    return NO_NODE;
}

/* Each type that a method keeps for reflection is a cause of its own. */
static row_id reflection_row(struct placing *placing, const struct trace_node *traced)
{
    struct table *table = placing->sorting->table;
    const struct trace_node *nodes = placing->trace.nodes.at;
    struct cause cause = cause_of_step(placing, traced);
    uint32_t main_type = map_get(&placing->main_types, hash_join(0, traced->via));
    if (cause_keeps_only_a_base(&cause) && main_type != MAP_NONE)
        cause = cause_of_step(placing, &nodes[main_type]);
    uint64_t type = node_keys(placing->build, cause.to).type;
    row_id first_new = (row_id)table->row_count;
    row_id id =
        cause_rows_add(table, ROOT_ROW, hash_join(nodes[traced->causes[0]].name, type), cause);
    struct cause_row *row = cause_row(table, id);
    if (id == first_new && cause.verb == VERB_REFLECTS && !cause.is_attribute)
        row->cause.through = find_annotated(placing, &nodes[traced->via], type);
    cause_absorb(placing->site, &row->cause, cause);
    row->row.node = row->cause.to;
    return id;
}

static row_id input_row_of(struct placing *placing, const struct trace_node *cause)
{
    if (placing->sorting->changes.all.count == 0)
        return ROOT_ROW;
    node_id node = cause->node;
    struct text assembly = {0};
    struct text *name = &placing->sorting->name;
    name->size = 0;
    if (placing->build->graph->shapes[node] != SHAPE_ROOT) {
        node_write_assembly(placing->build, node, &assembly);
        node_write_name(placing->build, node, AS_TYPE, NAME_FULL, name);
    }
    struct bytes type = text_bytes(name);
    struct changed_code code = {.assembly = text_bytes(&assembly), .name = type};
    row_id row = cause->is_own ? input_rows_find_own(placing->sorting, type)
                               : input_rows_find(placing->sorting, code);
    text_free(&assembly);
    return row;
}

static row_id row_of_cause(struct placing *placing, const struct trace_node *traced)
{
    struct table *table = placing->sorting->table;
    enum node_role role = graph_role(placing->build->graph, traced->node);
    struct cause cause = cause_new(role >= NODE_ROOT ? HOW_ROOT : HOW_CALL, placing->side);
    cause.from = traced->node;
    row_id parent = role > NODE_ROOT ? ROOT_ROW : input_row_of(placing, traced);
    if (parent == ROOT_ROW && traced->is_side_effect)
        parent = cause_rows_add_remainder(table, ROOT_ROW, "More members of types that were there");
    return cause_rows_add_step(table, parent, traced->name, cause);
}

/* What several causes of one upgrade or setting share is still that input's. */
static row_id shared_row(struct placing *placing, const struct trace_node *traced)
{
    struct table *table = placing->sorting->table;
    struct text *name = &placing->sorting->name;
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
        node_write_name(placing->build, placing->trace.nodes.at[traced->causes[i]].node, AS_WRITTEN,
                        NAME_SHORT, name);
        parent = table_row(table, placing->rows[traced->causes[i]])->parent == parent ? parent
                                                                                      : ROOT_ROW;
    }
    return cause_rows_add_heading(placing->sorting->table, parent, text_string(name), HOW_OTHER);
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

/* A method's first step has the verb of the edge that leaves the method, whatever bookkeeping lies
 * between the two. */
static row_id call_row(struct placing *placing, row_id method, uint64_t key,
                       const struct trace_node *traced)
{
    struct table *table = placing->sorting->table;
    const struct trace_node *nodes = placing->trace.nodes.at;
    const struct trace_node *first = traced;
    while (!nodes[first->via].is_cause)
        first = &nodes[first->via];
    unknowns_see_reason(&placing->trace.unknowns, placing->build->graph, nodes[first->via].node,
                        first->reason);
    struct cause call = cause_of_edge(placing->site, nodes[first->via].node, nodes[first->via].node,
                                      (struct edge){traced->node, first->reason});
    row_id id = cause_rows_add_step(table, method, key, call);
    call.how = cause_row(table, id)->cause.how;
    cause_absorb(placing->site, &cause_row(table, id)->cause, call);
    return id;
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
    if (same_causes && is_first_step && is_kept_for_reflection(placing, traced))
        return reflection_row(placing, traced);
    /* Code that a cause needs only for one instantiation still hangs from the method it called. */
    if ((!traced->is_written &&
         !(is_first_step && graph_role(graph, traced->node) == NODE_PROXY)) ||
        graph_node_is(graph, traced->node, NODE_IS_PLUMBING))
        return parent;
    struct table *table = placing->sorting->table;
    uint64_t key = node_keys(placing->build, traced->node).used;
    if (table_row(table, parent)->key == key || graph_node_is(graph, traced->node, NODE_IS_MODULE))
        return parent;
    placing->is_at_cause[index] = false;
    struct cause step = cause_new(HOW_CALL, placing->side);
    step.to = traced->node;
    if (!same_causes || !is_first_step || cause_row(table, parent)->cause.to != NO_NODE)
        return cause_rows_add_step(table, parent, key, step);
    return call_row(placing, parent, key, traced);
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
    struct table *table = placing->sorting->table;
    const struct item *native = build_item(placing->build, item);
    entity_id library = native->role == ROLE_NATIVE
                            ? build_ancestor(placing->build, native->entity, KIND_GROUP)
                            : NO_ENTITY;
    if (library == NO_ENTITY)
        return row;
    const struct entity *entity = build_entity(placing->build, library);
    node_id node = table_row(table, row)->node;
    if (node != NO_NODE && row_build(table, row)->graph->shapes[node] == SHAPE_ROOT) {
        row = input_rows_find(placing->sorting,
                              (struct changed_code){.assembly = entity_text(entity)});
        row = row == ROOT_ROW ? cause_rows_add_remainder(placing->sorting->table, ROOT_ROW,
                                                         "Linked with the runtime")
                              : row;
    }
    row = cause_rows_add_step(table, row, entity->key, cause_new(HOW_OTHER, placing->side));
    table_row(table, row)->side = placing->side;
    table_row(table, row)->entity = library;
    cause_row(table, row)->item = item;
    return row;
}

/* A row about reflection has the nodes that it begins with, and any other cause its edges. */
static void note_frontier(const struct placing *placing)
{
    struct causes *causes = (struct causes *)placing->sorting->table;
    for (uint32_t i = 0; i < placing->trace.nodes.count; i++) {
        const struct trace_node *traced = &placing->trace.nodes.at[i];
        if (traced->cause_count != 1)
            continue;
        bool begins_reflection = !traced->is_cause &&
                                 placing->rows[i] != placing->rows[traced->via] &&
                                 placing->is_at_cause[i];
        if (begins_reflection || traced->is_cause ||
            !node_is_unshared(placing->sorting->table->comparison, AFTER, traced->node))
            VECTOR_PUSH(causes->frontier,
                        (struct frontier_node){
                            .cause = placing->rows[begins_reflection ? i : traced->causes[0]],
                            .node = traced->node});
    }
}

void traced_rows_add(struct change_sorting *sorting, enum side side)
{
    uint32_t count = sorting->traceable[side].count;
    if (count == 0)
        return;
    struct placing placing = {
        .sorting = sorting, .side = side, .build = sorting->table->comparison->builds[side]};
    node_id *nodes = memory_resize(NULL, count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = build_item_node(placing.build, sorting->traceable[side].at[i].items[side]);
    trace_find(&placing.trace, sorting->table->comparison, side, &sorting->own, nodes, count);
    placing.rows = memory_none(placing.trace.nodes.count, sizeof *placing.rows);
    placing.is_at_cause = memory_zeroed(placing.trace.nodes.count, sizeof *placing.is_at_cause);
    placing.site = cause_site_of(sorting->table, side);
    find_main_types(&placing);
    place_nodes(&placing, true);
    place_nodes(&placing, false);
    for (uint32_t i = 0; i < count; i++) {
        struct pair pair = sorting->traceable[side].at[i];
        row_id row = placing.rows[placing.trace.of_node[nodes[i]]];
        if (row == NO_ROW)
            causes_add_item(
                sorting->table,
                cause_rows_add_remainder(sorting->table, ROOT_ROW, "Reason not recorded"), pair);
        else
            cause_rows_charge(sorting->table, row_of_item(&placing, row, pair.items[side]), pair);
    }
    if (side == AFTER)
        note_frontier(&placing);
    unknowns_tell(&placing.trace.unknowns, placing.build->graph, sorting->table);
    map_free(&placing.main_types);
    free(placing.rows);
    free(placing.is_at_cause);
    free(nodes);
    trace_free(&placing.trace);
}

/* The assembly of the largest thing that a root keeps, or NULL. */
static const char *kept_assembly(struct table *table, row_id root)
{
    row_id largest = cause_rows_leads_to(table, root);
    struct text name = {0};
    if (largest != NO_ROW && table_row(table, largest)->node != NO_NODE)
        node_write_assembly(row_build(table, largest), table_row(table, largest)->node, &name);
    const char *copy = name.size ? arena_copy(&table->arena, text_bytes(&name)).at : NULL;
    text_free(&name);
    return copy;
}

void traced_rows_name_roots(struct table *table)
{
    for (row_id id = table_row(table, ROOT_ROW)->first_child; id != NO_ROW;
         id = table_row(table, id)->next) {
        struct cause cause = cause_row(table, id)->cause;
        struct cause_site site = cause_site_of(table, cause.side);
        if (cause.how != HOW_ROOT || graph_role(site.build->graph, cause.from) == NODE_ROOT)
            continue;
        bool is_file = graph_role(site.build->graph, cause.from) != NODE_ROOT_ASSEMBLY;
        const char *assembly = kept_assembly(table, id);
        cause = cause_of_root(site, cause.from,
                              table->comparison->builds[other_side(cause.side)]->inputs);
        cause.subject = cause.subject || is_file ? cause.subject : assembly;
        cause = cause.subject ? cause : cause_of_root(site, cause.from, NULL);
        cause.place = is_file ? assembly : NULL;
        cause_row(table, id)->cause = cause;
    }
}
