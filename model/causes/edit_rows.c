/* The rows of a trace's causes themselves. */
#include "model/causes/placing.h"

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
static node_id find_annotated(struct placing *placing, node_id caller, uint64_t type)
{
    enum { MOST_SEARCHES = 32 };
    const struct graph *graph = placing->site.build->graph;
    if (placing->searches++ >= MOST_SEARCHES)
        return NO_NODE;
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        for (uint32_t i = 0; i < sources.count; i++)
            if (sources.at[i].node == caller && has_argument(placing->site.build, node, type))
                return node;
    }
    return NO_NODE;
}

struct cause edit_rows_reflection(const struct placing *placing, const struct trace_node *kept)
{
    const struct trace_node *nodes = placing->trace.nodes.at;
    const struct trace_cause *cause = &placing->trace.causes.at[kept->cause];
    return cause_of_edge(placing->site, nodes[cause->method].node, nodes[cause->annotation].node,
                         (struct edge){kept->node, kept->reason});
}

static struct cause cause_of_move(const struct placing *placing, const struct trace_node *traced)
{
    enum side side = placing->site.side;
    const struct edited *sides = placing->sorting->evidence.edits->sides;
    uint32_t ids[SIDES];
    ids[side] = traced->edit.declaration;
    ids[other_side(side)] = sides[side].twins[ids[side]];
    const struct declaration *old = sides[BEFORE].declarations->all.at;
    const struct declaration *new = sides[AFTER].declarations->all.at;
    uint32_t moved = 0;
    for (uint32_t id = 0; id < sides[AFTER].declarations->all.count; id++)
        moved += sides[AFTER].twins[id] != NO_DECLARATION &&
                 new[id].type == new[ids[AFTER]].type &&old[sides[AFTER].twins[id]].type ==
                     old[ids[BEFORE]].type;
    bool is_whole = moved > 1 && old[old[ids[BEFORE]].type].key != new[new[ids[AFTER]].type].key;
    struct cause cause = cause_new(HOW_MOVE, side);
    cause.from = traced->node;
    cause.subject = old[is_whole ? old[ids[BEFORE]].type : ids[BEFORE]].name;
    cause.place = new[is_whole ? new[ids[AFTER]].type : ids[AFTER]].name;
    cause.is_broad = is_whole;
    return cause;
}

static struct cause describe(struct placing *placing, const struct trace_cause *traced_cause)
{
    const struct trace_node *traced = &placing->trace.nodes.at[traced_cause->node];
    const struct build *build = placing->site.build;
    if (traced_cause->annotation != NO_TRACE_NODE) {
        struct cause cause = edit_rows_reflection(placing, traced);
        if (cause.verb == VERB_REFLECTS && !cause.is_attribute)
            cause.through = find_annotated(placing, cause.from, node_keys(build, cause.to).type);
        return cause;
    }
    if (traced_cause->tier == TIER_MOVE)
        return cause_of_move(placing, traced);
    struct cause cause =
        traced_cause->tier == TIER_EDIT && traced->edit.is_generated
            ? cause_of_asker(placing->site, traced->edit.asker,
                             placing->sorting->evidence.edits->sides[placing->site.side].is_changed)
            : cause_new(graph_role(build->graph, traced->node) >= NODE_ROOT ? HOW_ROOT : HOW_CALL,
                        placing->site.side);
    cause.from = traced->node;
    return cause;
}

static row_id input_row_of(struct placing *placing, const struct trace_node *traced)
{
    struct change_sorting *sorting = placing->sorting;
    const struct build *build = placing->site.build;
    if (sorting->evidence.changes.all.count == 0)
        return ROOT_ROW;
    struct text assembly = {0};
    sorting->name.size = 0;
    if (build->graph->shapes[traced->node] != SHAPE_ROOT) {
        node_write_assembly(build, traced->node, &assembly);
        node_write_name(build, traced->node, AS_TYPE, NAME_FULL, &sorting->name);
    }
    struct changed_code code = {.assembly = text_bytes(&assembly),
                                .name = text_bytes(&sorting->name)};
    row_id row =
        traced->edit.kind == EDIT_NOT_OWN ? ROOT_ROW : input_rows_find_own(sorting, code.name);
    if (row == ROOT_ROW && traced->edit.kind <= EDIT_NONE)
        row = input_rows_find(sorting, code);
    text_free(&assembly);
    return row;
}

static bool has_known_version(struct placing *placing, node_id node)
{
    struct text *name = &placing->sorting->name;
    name->size = 0;
    node_write_assembly(placing->site.build, node, name);
    EACH_SIDE(side) {
        const struct input_assembly *input = inputs_assembly(
            placing->sorting->table->comparison->builds[side]->inputs, text_bytes(name));
        if (!input || (input->origin != ORIGIN_FRAMEWORK && input->origin != ORIGIN_PACKAGE))
            return false;
    }
    return true;
}

/* Where a cause with no parent goes. A library's method is a top row only if it may have changed
 * without the inputs saying so. */
static row_id heading_of(struct placing *placing, const struct trace_cause *cause)
{
    struct table *table = placing->sorting->table;
    const struct trace_node *traced = &placing->trace.nodes.at[cause->node];
    if (cause->annotation != NO_TRACE_NODE ||
        graph_role(placing->site.build->graph, traced->node) > NODE_ROOT)
        return ROOT_ROW;
    row_id row = input_row_of(
        placing, cause->tier == TIER_INPUT ? &placing->trace.nodes.at[cause->changed] : traced);
    if (row != ROOT_ROW || cause->tier <= TIER_MOVE || !cause->is_old)
        return row;
    if (cause->tier == TIER_TYPE)
        return cause_rows_add_remainder(table, ROOT_ROW, "More members of types that were there");
    return traced->edit.kind == EDIT_NONE ||
                   !graph_is_written(placing->site.build->graph, traced->node) ||
                   has_known_version(placing, traced->node)
               ? cause_rows_add_remainder(table, ROOT_ROW, "Needed by code that did not change")
               : ROOT_ROW;
}

static void add_cause(struct placing *placing, uint32_t index)
{
    struct table *table = placing->sorting->table;
    const struct trace_cause *traced = &placing->trace.causes.at[index];
    row_id parent = traced->parent == NO_CAUSE ? heading_of(placing, traced)
                                               : placing->cause_rows[traced->parent];
    struct cause cause = describe(placing, traced);
    row_id id = placing->cause_rows[index] =
        (traced->parent == NO_CAUSE && !cause.subject ? cause_rows_add_step : cause_rows_add)(
            table, parent, traced->key, cause);
    struct cause_row *row = cause_row(table, id);
    row->is_edit = traced->tier == TIER_EDIT || traced->tier == TIER_MOVE;
    row->is_old |= traced->is_old;
    if (row->row.side != cause.side && cause.from != NO_NODE && row->cause.how == cause.how)
        row->baseline = cause.from;
}

void edit_rows_add(struct placing *placing)
{
    VECTOR(struct sort_entry) by_depth = {0};
    for (uint32_t i = 0; i < placing->trace.causes.count; i++)
        VECTOR_PUSH(by_depth,
                    (struct sort_entry){.major = placing->trace.causes.at[i].depth, .value = i});
    sort_entries(by_depth.at, by_depth.count);
    for (uint32_t i = 0; i < by_depth.count; i++)
        add_cause(placing, (uint32_t)by_depth.at[i].value);
    free(by_depth.at);
}
