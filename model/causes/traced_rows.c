/* Turns a trace into rows: below each cause, the methods and types that it leads to. */
#include "model/causes/placing.h"
#include "model/compare/node_match.h"

static const char *name_of_sharer(struct placing *placing, uint32_t sharer)
{
    const struct cause *cause =
        &cause_row(placing->sorting->table, placing->cause_rows[sharer])->cause;
    node_id node = placing->trace.nodes.at[placing->trace.causes.at[sharer].node].node;
    if (!placing->names[sharer])
        placing->names[sharer] =
            cause->how == HOW_MOVE ? cause->place
            : cause->subject
                ? cause->subject
                : node_short_name(placing->site.build, node, AS_WRITTEN, placing->site.arena);
    return placing->names[sharer];
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* What several causes below one edit, upgrade or setting share is still that one's. */
static row_id shared_row(struct placing *placing, const struct ownership *owner)
{
    struct table *table = placing->sorting->table;
    row_id parent = table_row(table, placing->cause_rows[owner->sharers[0]])->parent;
    const char *names[MOST_SHARERS + 1] = {[MOST_SHARERS] = "others"};
    uint32_t named = 0;
    for (; named < owner->sharer_count && named < MOST_SHARERS; named++) {
        names[named] = name_of_sharer(placing, owner->sharers[named]);
        if (table_row(table, placing->cause_rows[owner->sharers[named]])->parent != parent)
            parent = ROOT_ROW;
    }
    qsort((void *)names, named, sizeof *names, compare_names);
    struct text *name = &placing->sorting->name;
    name->size = 0;
    for (uint32_t i = 0; i < owner->sharer_count; i++)
        text_format(name, "%s%s",
                    i == 0                         ? "shared by "
                    : i + 1 == owner->sharer_count ? " and "
                                                   : ", ",
                    names[i]);
    row_id id = cause_rows_add_heading(table, parent, text_string(name), HOW_SHARED);
    cause_row(table, id)->is_shared = true;
    for (uint32_t i = 0; i < named; i++)
        cause_row(table, id)->sharers[i] = placing->cause_rows[owner->sharers[i]];
    return id;
}

/* What needs two things has only the causes that bring both, so it hangs from the one that has the
 * same owner. NO_TRACE_NODE if nothing that leads to it has. */
static uint32_t choose_via(const struct placing *placing, const struct trace_node *traced)
{
    const struct trace *trace = &placing->trace;
    const struct graph *graph = placing->site.build->graph;
    struct edges sources = graph_is_combined(graph, traced->node)
                               ? graph_sources(graph, traced->node)
                               : (struct edges){0};
    for (uint32_t i = 0; i <= sources.count; i++) {
        uint32_t via = i == 0 ? traced->via : trace->of_node[sources.at[i - 1].node];
        if (via != NO_TRACE_NODE && placing->rows[via] != NO_ROW &&
            memcmp(&traced->owner, &trace->nodes.at[via].owner, sizeof traced->owner) == 0)
            return via;
    }
    return NO_TRACE_NODE;
}

/* A method's first step has the verb of the edge that leaves the method, whatever bookkeeping lies
 * between the two. */
static row_id call_row(struct placing *placing, row_id method, uint64_t key,
                       const struct trace_node *traced)
{
    enum { MOST_STEPS = 32 };
    struct table *table = placing->sorting->table;
    const struct trace_node *nodes = placing->trace.nodes.at;
    const struct trace_node *first = traced;
    for (unsigned steps = 0; steps < MOST_STEPS && nodes[first->via].cause == NO_CAUSE; steps++)
        first = &nodes[first->via];
    node_id source = nodes[first->via].node;
    unknowns_see_reason(&placing->trace.unknowns, placing->site.build->graph, source,
                        first->reason);
    node_id caller = nodes[first->via].cause == traced->owner.cause
                         ? source
                         : nodes[placing->trace.causes.at[traced->owner.cause].node].node;
    struct cause call =
        cause_of_edge(placing->site, caller, caller, (struct edge){traced->node, first->reason});
    row_id id = cause_rows_add_step(table, method, key, call);
    call.how = cause_row(table, id)->cause.how;
    cause_absorb(placing->site, &cause_row(table, id)->cause, call);
    table_row(table, id)->node = cause_row(table, id)->cause.to;
    return id;
}

static row_id step_row(struct placing *placing, row_id parent, uint64_t key, node_id node)
{
    struct cause step = cause_new(HOW_CALL, placing->site.side);
    step.to = node;
    return cause_rows_add_step(placing->sorting->table, parent, key, step);
}

/* Generated code is a step below what asked for it. */
static row_id row_of_cause_node(struct placing *placing, const struct trace_node *traced)
{
    const struct trace_cause *cause = &placing->trace.causes.at[traced->cause];
    row_id id = placing->cause_rows[traced->cause];
    struct cause_row *row = cause_row(placing->sorting->table, id);
    if (cause->annotation != NO_TRACE_NODE) {
        cause_absorb(placing->site, &row->cause, edit_rows_reflection(placing, traced));
        row->row.node = row->cause.to;
    }
    return cause->tier == TIER_EDIT && traced->edit.is_generated
               ? step_row(placing, id, traced->edit.step_key, traced->node)
               : id;
}

/* Whether a node is an instantiation of a method that is twice above it already, each time with
 * fewer type arguments. */
static bool deepens(const struct placing *placing, const struct trace_node *traced, uint64_t key)
{
    enum { MOST_STEPS = 24, TIMES = 2 };
    const struct build *build = placing->site.build;
    uint64_t arguments[MOST_ARGUMENT_KEYS];
    uint32_t count = node_argument_keys(build, traced->node, arguments);
    unsigned times = 0;
    uint32_t cause = traced->cause;
    for (unsigned steps = 0;
         count > 1 && times < TIMES && steps < MOST_STEPS && traced->via != NO_TRACE_NODE;
         steps++) {
        traced = &placing->trace.nodes.at[traced->via];
        if (cause == NO_CAUSE ? placing->keys[traced - placing->trace.nodes.at] != key
                              : traced->cause != cause)
            continue;
        uint32_t fewer = node_argument_keys(build, traced->node, arguments);
        times += fewer < count;
        count = fewer < count ? fewer : count;
    }
    return times == TIMES;
}

/* The row that a trace node's bytes go to, given the rows of those before it. */
static row_id row_of_traced(struct placing *placing, uint32_t index)
{
    struct table *table = placing->sorting->table;
    const struct trace_node *traced = &placing->trace.nodes.at[index];
    const struct graph *graph = placing->site.build->graph;
    if (traced->cause != NO_CAUSE && traced->edit.kind == EDIT_METHOD &&
        deepens(placing, traced, 0))
        cause_row(table, placing->cause_rows[traced->cause])->deepening = traced->node;
    if (traced->cause != NO_CAUSE)
        return row_of_cause_node(placing, traced);
    uint32_t via = choose_via(placing, traced);
    row_id home = traced->owner.sharer_count ? NO_ROW : placing->cause_rows[traced->owner.cause];
    row_id parent = via != NO_TRACE_NODE ? placing->rows[via]
                    : home != NO_ROW     ? home
                                         : shared_row(placing, &traced->owner);
    bool is_first_step = parent == home || cause_row(table, parent)->is_shared;
    /* Code that a cause needs only for one instantiation still hangs from the method it called. */
    if ((!graph_is_written(graph, traced->node) &&
         !(is_first_step && graph_role(graph, traced->node) == NODE_PROXY)) ||
        graph_node_is(graph, traced->node, NODE_IS_PLUMBING | NODE_IS_MODULE))
        return parent;
    struct written_keys keys = node_keys(placing->site.build, traced->node);
    if (traced->edit.is_generated && !graph_node_is(graph, traced->node, NODE_IS_CONSTRUCTOR))
        keys.used = traced->edit.step_key;
    placing->keys[index] = keys.used;
    const struct cause *above = &cause_row(table, parent)->cause;
    row_id id =
        table_row(table, parent)->key == keys.used || table_row(table, parent)->key == keys.self
            ? parent
        : parent == home && above->to == NO_NODE && above->from != NO_NODE
            ? call_row(placing, parent, keys.used, traced)
            : step_row(placing, parent, keys.used, traced->node);
    cause_row(table, id)->is_generated |= id != parent && traced->edit.is_generated;
    if (traced->edit.kind != EDIT_NOT_OWN && deepens(placing, traced, keys.used))
        cause_row(table, home == NO_ROW ? id : home)->deepening = traced->node;
    return id;
}

/* Native code is one row for its library, below the managed code that calls it. What is always
 * linked changes only with the inputs. */
static row_id row_of_item(struct placing *placing, row_id row, item_id item)
{
    struct table *table = placing->sorting->table;
    const struct item *native = build_item(placing->site.build, item);
    entity_id library = native->role == ROLE_NATIVE
                            ? build_ancestor(placing->site.build, native->entity, KIND_GROUP)
                            : NO_ENTITY;
    if (library == NO_ENTITY)
        return row;
    const struct entity *entity = build_entity(placing->site.build, library);
    node_id node = table_row(table, row)->node;
    if (node != NO_NODE && row_build(table, row)->graph->shapes[node] == SHAPE_ROOT) {
        row = input_rows_find(placing->sorting,
                              (struct changed_code){.assembly = entity_text(entity)});
        row = row == ROOT_ROW ? cause_rows_add_remainder(placing->sorting->table, ROOT_ROW,
                                                         "Linked with the runtime")
                              : row;
    }
    row = cause_rows_add_step(table, row, entity->key, cause_new(HOW_OTHER, placing->site.side));
    table_row(table, row)->side = placing->site.side;
    table_row(table, row)->entity = library;
    cause_row(table, row)->item = item;
    return row;
}

/* A cause's edges to what is new leave from its own nodes, and from bookkeeping that was there. */
static void note_frontier(const struct placing *placing)
{
    struct causes *causes = (struct causes *)placing->sorting->table;
    for (uint32_t i = 0; i < placing->trace.nodes.count; i++) {
        const struct trace_node *traced = &placing->trace.nodes.at[i];
        if (traced->owner.cause != NO_CAUSE && !traced->owner.sharer_count &&
            (traced->cause != NO_CAUSE ||
             !node_is_unshared(causes->edits.comparison, AFTER, traced->node)))
            VECTOR_PUSH(causes->frontier,
                        (struct frontier_node){.cause = placing->cause_rows[traced->owner.cause],
                                               .node = traced->node});
    }
}

/* By cause: whether the filter names it, or one that it is below. The caller frees it. */
static bool *find_named(struct placing *placing)
{
    const struct trace *trace = &placing->trace;
    struct change_sorting *sorting = placing->sorting;
    bool *is_named = memory_zeroed(trace->causes.count, sizeof *is_named);
    for (uint32_t i = 0; sorting->named && i < trace->causes.count; i++) {
        sorting->name.size = 0;
        if (trace->causes.at[i].tier == TIER_EDIT)
            table_write_name(sorting->table, placing->cause_rows[i], NAME_FULL, &sorting->name);
        is_named[i] =
            sorting->name.size && pattern_matches(sorting->named, text_bytes(&sorting->name));
    }
    for (uint32_t i = 0; sorting->named && i < trace->causes.count; i++)
        for (uint32_t above = i; !is_named[i] && above != NO_CAUSE;
             above = trace->causes.at[above].parent)
            is_named[i] = is_named[above];
    return is_named;
}

static void charge_pairs(struct placing *placing, const node_id *nodes)
{
    struct change_sorting *sorting = placing->sorting;
    enum side side = placing->site.side;
    bool *is_named = find_named(placing);
    for (uint32_t i = 0; i < sorting->traceable[side].count; i++) {
        struct pair pair = sorting->traceable[side].at[i].pair;
        uint32_t index = placing->trace.of_node[nodes[i]];
        uint32_t cause = placing->trace.nodes.at[index].owner.cause;
        if (sorting->traceable[side].at[i].is_filtered && (cause == NO_CAUSE || !is_named[cause]))
            continue;
        if (placing->rows[index] == NO_ROW)
            causes_add_item(
                sorting->table,
                cause_rows_add_remainder(sorting->table, ROOT_ROW, "Reason not recorded"), pair);
        else
            cause_rows_charge(sorting->table,
                              row_of_item(placing, placing->rows[index], pair.items[side]), pair);
    }
    free(is_named);
}

void traced_rows_add(struct change_sorting *sorting, enum side side)
{
    uint32_t count = sorting->traceable[side].count;
    if (count == 0)
        return;
    struct placing placing = {.sorting = sorting, .site = cause_site_of(sorting->table, side)};
    struct trace *trace = &placing.trace;
    node_id *nodes = memory_resize(NULL, count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] =
            build_item_node(placing.site.build, sorting->traceable[side].at[i].pair.items[side]);
    trace_find(trace, &sorting->evidence, placing.site,
               (struct node_list){.at = nodes, .count = count});
    placing.cause_rows = memory_none(trace->causes.count, sizeof *placing.cause_rows);
    placing.rows = memory_none(trace->nodes.count, sizeof *placing.rows);
    placing.names = memory_zeroed(trace->causes.count, sizeof *placing.names);
    placing.keys = memory_zeroed(trace->nodes.count, sizeof *placing.keys);
    edit_rows_add(&placing);
    for (uint32_t i = 0; i < trace->order.count; i++)
        placing.rows[trace->order.at[i]] = row_of_traced(&placing, trace->order.at[i]);
    charge_pairs(&placing, nodes);
    if (side == AFTER)
        note_frontier(&placing);
    unknowns_tell(&trace->unknowns, placing.site.build->graph, sorting->table);
    free(placing.cause_rows);
    free(placing.rows);
    free(placing.keys);
    free((void *)placing.names);
    free(nodes);
    trace_free(trace);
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
        if (cause.how != HOW_ROOT || !cause_is_projects_root(site.build, cause.from))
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
