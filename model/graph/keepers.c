#include "model/graph/keepers.h"

#include "model/build/parent_edges.h"
#include "model/graph/keeper_calls.h"
#include "model/graph/reflected.h"
#include "model/graph/roots.h"

static const char *keep_text(struct finding *finding)
{
    return arena_copy(&finding->keepers->arena, text_bytes(&finding->text)).at;
}

static void add_roots(struct finding *finding)
{
    struct keepers *keepers = finding->keepers;
    for (node_id node = 0; node < finding->graph->node_count; node++) {
        if (!root_is_given(finding->graph, node))
            continue;
        finding->text.size = 0;
        root_write_inputs(keepers->build, node, NULL, &finding->text);
        struct keeper root = {.kind = KEEPER_ROOT,
                              .node = node,
                              .name = finding->text.size ? keep_text(finding) : NULL};
        groups_add_node(&keepers->groups, keepers_add(keepers, NO_GROUP, root), node);
    }
}

static bool is_analysis(const struct graph *graph, node_id node)
{
    enum node_purpose purpose = graph_purpose(graph, node);
    return purpose == PURPOSE_ANNOTATION || purpose == PURPOSE_ATTRIBUTE;
}

/* The edges of one annotation have its parameter's name for their reason. */
static void add_reflection(struct finding *finding, group_id method, node_id analysis)
{
    struct keepers *keepers = finding->keepers;
    const struct graph *graph = finding->graph;
    struct edges targets = graph_targets(graph, analysis);
    for (const struct edge *edge = targets.at; edge < targets.at + targets.count; edge++) {
        if (graph_purpose(graph, edge->node) != PURPOSE_REFLECTED ||
            keepers_have_edge(keepers, analysis, edge->node))
            continue;
        enum verb verb = verb_of_reason(graph->reasons.at[edge->reason]);
        struct keeper new = {.kind = KEEPER_REFLECTION,
                             .method = method,
                             .is_attribute = graph_purpose(graph, analysis) == PURPOSE_ATTRIBUTE,
                             .verb = verb == VERB_REGISTERS ? verb : VERB_REFLECTS};
        group_id group =
            finding_keeper(finding, hash_join(hash_join(analysis, edge->reason), KEEPER_REFLECTION),
                           NO_GROUP, new);
        keepers_add_edge(keepers, group, analysis, edge->node);
        struct keeper *keeper = &keepers->all.at[group];
        bool is_method = reflected_is_method(graph, edge->node);
        if (!keeper->name || reflected_is_inherited(bytes_of(keeper->name)) ||
            (is_method && !keeper->is_broad)) {
            reflected_write_type(keepers->build, edge->node, &finding->text);
            if (!keeper->name || !reflected_is_inherited(text_bytes(&finding->text))) {
                keeper->name = keep_text(finding);
                keeper->node = edge->node;
            }
        }
        keeper->is_broad |= is_method;
    }
}

static void add_methods(struct finding *finding, struct own_methods methods)
{
    struct keepers *keepers = finding->keepers;
    for (const struct own_method *own = methods.at; own && own < methods.at + methods.count;
         own++) {
        group_id method = keepers_add(
            keepers, (group_id)ALL_OWN_CODE,
            (struct keeper){.kind = KEEPER_METHOD, .node = own->nodes.at[0], .nodes = own->nodes});
        for (uint32_t i = 0; i < own->nodes.count; i++) {
            struct edges targets = graph_targets(finding->graph, own->nodes.at[i]);
            for (uint32_t k = 0; k < targets.count; k++)
                if (is_analysis(finding->graph, targets.at[k].node))
                    add_reflection(finding, method, targets.at[k].node);
        }
    }
}

static bool is_main(const struct build *build, node_id node)
{
    static const char *const names[] = {"Main", "<Main>*", NULL};
    const struct entity *method =
        build_entity(build, build_item(build, build->node_items[node])->entity);
    return bytes_match_any(name_without_parameters(entity_text(method)), names);
}

/* Leaves `savings` without the roots and the broad reflection. Main stays, though in a first-mark
 * graph a root may be its only reason. */
static void take_out_optional(const struct keepers *keepers, struct savings *savings)
{
    struct selection optional = {0};
    for (group_id group = 0; group < keepers->all.count; group++) {
        const struct keeper *keeper = &keepers->all.at[group];
        if (keeper->kind == KEEPER_ROOT || keeper->is_broad)
            keepers_select(keepers, group, &optional);
        for (uint32_t i = 0; i < keeper->nodes.count; i++)
            if (is_main(keepers->build, keeper->nodes.at[i]))
                VECTOR_PUSH(optional.pinned, keeper->nodes.at[i]);
    }
    savings_remove_selection(savings, &optional, NULL);
    selection_free(&optional);
}

static void pin(struct keepers *keepers, group_id method, node_id node)
{
    if (keepers->groups.is_pinned[node])
        return;
    keepers->groups.is_pinned[node] = true;
    groups_add_node(&keepers->groups, method, node);
    VECTOR_PUSH(keepers->pinned, node);
}

/* A method's use of reflection is analysed in a node of its own, which counts as part of it. */
static void pin_methods(struct finding *finding, struct savings *savings)
{
    struct keepers *keepers = finding->keepers;
    const struct graph *graph = finding->graph;
    take_out_optional(keepers, savings);
    for (group_id group = 0; group < keepers->all.count; group++) {
        const struct keeper *keeper = &keepers->all.at[group];
        for (uint32_t i = 0; i < keeper->nodes.count; i++)
            if (parent_edges_reach(graph, graph->parent_edges, keeper->nodes.at[i]) &&
                !savings_takes_node(savings, keeper->nodes.at[i]))
                pin(keepers, group, keeper->nodes.at[i]);
    }
    uint32_t method_nodes = keepers->pinned.count;
    for (group_id group = 0; group < keepers->all.count; group++) {
        const struct keeper *keeper = &keepers->all.at[group];
        node_id analysis = keeper->kind == KEEPER_REFLECTION
                               ? keepers->edges.at[keeper->first_edge].edge.source
                               : NO_NODE;
        if (analysis != NO_NODE && parent_edges_reach(graph, graph->parent_edges, analysis) &&
            !savings_takes_node(savings, analysis))
            pin(keepers, keeper->method, analysis);
    }
    keeper_calls_add(finding, (struct node_list){.at = keepers->pinned.at, .count = method_nodes});
}

struct keepers *keepers_new(const struct build *build, struct savings *savings, const char *own,
                            struct error *error)
{
    struct finding finding = {.graph = build->graph};
    if (!own_code_init(&finding.own, own, error))
        return NULL;
    struct keepers *keepers = finding.keepers = memory_zeroed(1, sizeof *keepers);
    keepers->build = build;
    keepers->groups = groups_new(build->graph);
    keepers_add(keepers, NO_GROUP, (struct keeper){.kind = KEEPER_OWN_CODE, .node = NO_NODE});
    add_roots(&finding);
    add_methods(&finding, own_code_methods(&finding.own, build, NULL, &keepers->arena));
    pin_methods(&finding, savings);
    bool found = pattern_check(finding.own.pattern, error);
    own_code_free(&finding.own);
    map_free(&finding.known);

    text_free(&finding.text);
    if (!found)
        keepers_free(keepers);
    return found ? keepers : NULL;
}

bool keepers_weigh(struct keepers *keepers, const struct savings *savings,
                   struct progress *progress, struct error *error)
{
    if (!dominators_find(&keepers->dominators, &keepers->groups, progress, error))
        return false;
    struct saving *saved = savings_of_groups(savings, &keepers->groups, &keepers->dominators);
    for (group_id group = 0; group < keepers->all.count; group++)
        keepers->all.at[group].saving = saved[group];
    free(saved);
    return true;
}

void keepers_free(void *keepers_to_free)
{
    struct keepers *keepers = keepers_to_free;
    groups_free(&keepers->groups);
    dominators_free(&keepers->dominators);
    free(keepers->all.at);
    free(keepers->edges.at);
    free(keepers->pinned.at);
    arena_free(&keepers->arena);
    free(keepers);
}

group_id keepers_best(const struct keepers *keepers, set_id set, enum keeper_kind highest)
{
    const struct keeper *best = NULL;
    for (; set != EMPTY_SET; set = sets_cell(&keepers->dominators.sets, set)->tail) {
        uint32_t rank = sets_cell(&keepers->dominators.sets, set)->highest;
        const struct keeper *keeper = &keepers->all.at[keepers->dominators.ranked.at[rank]];
        if (keeper->kind <= highest &&
            (!best || keeper->kind > best->kind ||
             (keeper->kind == best->kind && keeper->saving.estimate >= best->saving.estimate)))
            best = keeper;
    }
    return best ? (group_id)(best - keepers->all.at) : NO_GROUP;
}

static void select_edges(const struct keepers *keepers, group_id group, struct selection *selection)
{
    for (uint32_t i = keepers->all.at[group].first_edge; i != UINT32_MAX;
         i = keepers->edges.at[i].next)
        VECTOR_PUSH(selection->cuts, keepers->edges.at[i].edge);
}

void keepers_select(const struct keepers *keepers, group_id group, struct selection *selection)
{
    const struct keeper *keeper = &keepers->all.at[group];
    if (keeper->node != NO_NODE && keeper->kind != KEEPER_METHOD)
        selection_add_node(selection, keepers->build, AFTER, keeper->node);
    select_edges(keepers, group, selection);
    for (group_id call = 0; keeper->kind == KEEPER_LIBRARY && call < keepers->all.count; call++)
        if (keepers->groups.outers.at[call] == group)
            select_edges(keepers, call, selection);
    for (uint32_t i = 0; i < keepers->pinned.count; i++) {
        node_id node = keepers->pinned.at[i];
        if (keepers_method_of(keepers, node) == group)
            selection_add_node(selection, keepers->build, AFTER, node);
        else
            VECTOR_PUSH(selection->pinned, node);
    }
}

struct row_use keepers_use(const struct keepers *keepers, group_id group)
{
    const struct keeper *keeper = &keepers->all.at[group];
    struct row_use use = {.side = AFTER,
                          .method = keeper->kind == KEEPER_METHOD ? keeper->node : NO_NODE,
                          .used = keeper->kind == KEEPER_CALL ? keeper->node : NO_NODE};
    if (keeper->kind == KEEPER_CALL || keeper->kind == KEEPER_REFLECTION)
        use.method = keepers->all.at[keeper->method].node;
    if (keeper->kind == KEEPER_REFLECTION && !keeper->is_attribute)
        use.used_name = keeper->name;
    return use;
}

void keepers_write_sentence(const struct keepers *keepers, group_id group, struct phrase *phrase)
{
    const struct keeper *keeper = &keepers->all.at[group];
    const struct graph *graph = keepers->build->graph;
    if (keeper->kind == KEEPER_ROOT) {
        if (keeper->name)
            phrase_add_name(phrase, bytes_of(keeper->name));
        else
            phrase_add(phrase, root_description(graph, keeper->node));
        phrase_add(phrase, keeper->name && strchr(keeper->name, ',') ? " are roots" : " is a root");
        return;
    }
    size_t start = phrase->text.size;
    node_write_source_name(keepers->build, keepers->all.at[keeper->method].node, NAME_SHORT,
                           &phrase->text);
    phrase_mark(phrase, start);
    struct text name = {0};
    if (keeper->kind == KEEPER_CALL)
        node_write_used_name(keepers->build, keeper->node, NAME_SHORT, &name);
    else
        text_add_string(&name, keeper->name);
    phrase_add(phrase, " ");
    verb_write_phrase(keeper->verb, text_bytes(&name), phrase);
    text_free(&name);
}
