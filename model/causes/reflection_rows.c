#include "model/causes/reflection_rows.h"

#include "model/graph/reasons.h"
#include "model/graph/reflected.h"

static const struct build *build_of(const struct reflections *reflections)
{
    return reflections->making->table->comparison->builds[reflections->side];
}

/* Whether an annotation or attribute leads straight to it. */
static bool is_kept(const struct reflections *reflections, const struct trace_node *traced)
{
    const struct graph *graph = build_of(reflections)->graph;
    if (traced->via == NO_TRACE_NODE || traced->is_written ||
        graph_purpose(graph, traced->node) != PURPOSE_REFLECTED)
        return false;
    enum node_purpose source = graph_purpose(graph, reflections->trace->nodes.at[traced->via].node);
    return source == PURPOSE_ANNOTATION || source == PURPOSE_ATTRIBUTE;
}

static void find_main_types(struct reflections *reflections)
{
    struct text *name = &reflections->making->name;
    for (uint32_t i = 0; i < reflections->trace->nodes.count; i++) {
        const struct trace_node *traced = &reflections->trace->nodes.at[i];
        if (!is_kept(reflections, traced))
            continue;
        reflected_write_type(build_of(reflections), traced->node, name);
        if (!reflected_is_inherited(text_bytes(name)))
            map_add(&reflections->main_types, hash_join(0, traced->via), i);
    }
    reflections->has_main_types = true;
}

static struct bytes reason_between(const struct graph *graph, node_id source, node_id target)
{
    struct edges sources = graph_sources(graph, target);
    for (uint32_t i = 0; i < sources.count; i++)
        if (sources.at[i].node == source)
            return graph->reasons.at[sources.at[i].reason];
    return BYTES("");
}

/* The edge has only the annotated parameter's name. The method is the one that the same code calls
 * with that type for its argument, if there is one. */
static node_id find_annotated(const struct graph *graph, node_id caller, struct bytes type)
{
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        bool is_called = false;
        for (uint32_t i = 0; i < sources.count; i++)
            is_called |= sources.at[i].node == caller;
        struct bytes label = is_called ? graph_label(graph, node) : BYTES("");
        if (bytes_strip_suffix(&label, ">") && label.size > type.size &&
            bytes_equal(bytes_skip(label, label.size - type.size), type) &&
            (graph_role(graph, node) == NODE_METHOD || graph_role(graph, node) == NODE_PROXY))
            return node;
    }
    return NO_NODE;
}

static const char *keep_name(struct reflections *reflections, node_id node)
{
    struct text *name = &reflections->making->name;
    name->size = 0;
    node_write_source_name(build_of(reflections), node, NAME_SHORT, name);
    return arena_copy(&reflections->making->table->arena, text_bytes(name)).at;
}

static void describe(struct reflections *reflections, const struct trace_node *traced,
                     struct cause_row *row)
{
    enum { MOST_SEARCHES = 32 };
    const struct graph *graph = build_of(reflections)->graph;
    const struct trace_node *source = &reflections->trace->nodes.at[traced->via];
    row->row.node = traced->node;
    row->row.side = reflections->side;
    row->subject =
        arena_copy(&reflections->making->table->arena, text_bytes(&reflections->making->name)).at;
    row->keeper = reflections->trace->nodes.at[traced->causes[0]].node;
    row->place = keep_name(reflections, row->keeper);
    if (graph_purpose(graph, source->node) == PURPOSE_ATTRIBUTE)
        row->keeping = KEPT_BY_ATTRIBUTE;
    else if (verb_of_reason(reason_between(graph, source->node, traced->node)) == VERB_REGISTERS)
        row->keeping = KEPT_BY_REGISTRATION;
    if (row->keeping != KEPT_BY_ANNOTATION || source->via == NO_TRACE_NODE ||
        reflections->searches++ >= MOST_SEARCHES)
        return;
    node_id annotated = find_annotated(graph, reflections->trace->nodes.at[source->via].node,
                                       bytes_of(row->subject));
    row->through = annotated == NO_NODE ? NULL : keep_name(reflections, annotated);
}

row_id reflections_row(struct reflections *reflections, uint32_t index)
{
    const struct trace_node *nodes = reflections->trace->nodes.at;
    const struct trace_node *traced = &nodes[index];
    if (!nodes[traced->causes[0]].is_own || !is_kept(reflections, traced))
        return NO_ROW;
    if (!reflections->has_main_types)
        find_main_types(reflections);
    struct making *making = reflections->making;
    reflected_write_type(build_of(reflections), traced->node, &making->name);
    uint32_t main_type = map_get(&reflections->main_types, hash_join(0, traced->via));
    if (reflected_is_inherited(text_bytes(&making->name)) && main_type != MAP_NONE)
        reflected_write_type(build_of(reflections), (traced = &nodes[main_type])->node,
                             &making->name);
    row_id id =
        making_row(making, ROOT_ROW,
                   hash_join(nodes[traced->causes[0]].name, hash_bytes(text_bytes(&making->name))),
                   HOW_REFLECTION);
    if (!cause_row(making->table, id)->subject)
        describe(reflections, traced, cause_row(making->table, id));
    /* The row answers "why" with the type or a method, and with a field only if it has neither. */
    struct row *row = table_row(making->table, id);
    if (row->side == reflections->side &&
        bytes_contain(bytes_before(graph_label(build_of(reflections)->graph, row->node), ':'),
                      "field"))
        row->node = traced->node;
    return id;
}

void reflections_free(struct reflections *reflections)
{
    map_free(&reflections->main_types);
}
