#include "model/graph/keepers.h"

#include "model/build/inputs.h"
#include "model/build/node_name.h"
#include "model/build/parent_edges.h"
#include "model/graph/edits.h"
#include "model/graph/keeper_calls.h"

static void add_roots(struct keeper_search *search)
{
    struct keepers *keepers = search->keepers;
    for (node_id node = 0; node < search->graph->node_count; node++) {
        if (search->graph->shapes[node] != SHAPE_ROOT ||
            !cause_is_projects_root(keepers->build, node))
            continue;
        struct keeper root = {.kind = KEEPER_ROOT,
                              .key = node_keys(keepers->build, node).self,
                              .cause = cause_of_root(search->site, node, NULL)};
        groups_add_node(&keepers->groups, keepers_add(keepers, NO_GROUP, root), node);
    }
}

/* The edges of one annotation all have its parameter's name for their reason. */
static void add_reflection(struct keeper_search *search, group_id method, node_id analysis)
{
    struct keepers *keepers = search->keepers;
    const struct graph *graph = search->graph;
    enum node_role role = graph_role(graph, analysis);
    unknowns_see_node(&keepers->unknowns, graph, analysis);
    if (role != NODE_ANNOTATION && role != NODE_ATTRIBUTE)
        return;
    struct edges targets = graph_targets(graph, analysis);
    for (const struct edge *edge = targets.at; edge < targets.at + targets.count; edge++) {
        unknowns_see_node(&keepers->unknowns, graph, edge->node);
        if (!cause_is_reflection(graph, analysis, edge->node) ||
            keepers_have_edge(keepers, analysis, edge->node))
            continue;
        struct cause cause =
            cause_of_edge(search->site, keepers->all.at[method].cause.from, analysis, *edge);
        group_id group = keepers_find(
            search, hash_join(hash_join(analysis, edge->reason), KEEPER_REFLECTION), NO_GROUP,
            (struct keeper){.kind = KEEPER_REFLECTION,
                            .key = graph_edge_key(graph, (struct edge){analysis, edge->reason}),
                            .cause = cause,
                            .method = method});
        cause_absorb(search->site, &keepers->all.at[group].cause, cause);
        keepers_add_edge(keepers, group, analysis, edge->node);
    }
}

/* Generated code that an attribute asked for is one method, that attribute's. Any other is left to
 * be kept by its callers, as a library is. */
static void add_method(struct keeper_search *search, const struct own_method *own)
{
    struct keepers *keepers = search->keepers;
    const struct declarations *declarations = build_declarations(keepers->build);
    uint32_t id = edits_declaration_of(keepers->build, own->nodes.at[0], &search->name);
    bool is_generated = id != NO_DECLARATION && !declarations->all.at[id].is_written;
    struct keeper method = {.kind = KEEPER_METHOD,
                            .key = own->key,
                            .cause = cause_new(HOW_CALL, AFTER),
                            .declaration = id};
    if (is_generated) {
        uint32_t asker = keepers->build->sources->askers[id];
        if (asker == NO_STATEMENT || !declarations->statements.at[asker].attribute)
            return;
        method.key = declarations->all.at[declarations->statements.at[asker].declaration].key;
        if (map_get(&search->known, hash_join(method.key, KEEPER_METHOD)) == MAP_NONE)
            method.cause = cause_of_asker(search->site, asker, NULL);
    }
    method.cause.from = own->nodes.at[0];
    group_id group =
        keepers_find(search, hash_join(method.key, KEEPER_METHOD), (group_id)ALL_OWN_CODE, method);
    for (uint32_t i = 0; i < own->nodes.count; i++) {
        VECTOR_PUSH(search->members,
                    (struct method_node){.method = group, .node = own->nodes.at[i]});
        struct edges targets = graph_targets(search->graph, own->nodes.at[i]);
        for (uint32_t k = 0; !is_generated && k < targets.count; k++)
            add_reflection(search, group, targets.at[k].node);
    }
}

/* The compiler has one root for all rooted assemblies, so the SDK's share it with the project's. */
static bool is_rooted_by_sdk(const struct build *build, node_id node)
{
    if (!build->inputs || !build->inputs->trimmed_for.size)
        return false;
    struct text assembly = {0};
    node_write_assembly(build, node, &assembly);
    uint32_t root = inputs_find(build->inputs, INPUT_ROOT_ASSEMBLY, text_bytes(&assembly));
    text_free(&assembly);
    return root != NO_INPUT && build->inputs->all.at[root].is_from_sdk;
}

/* Leaves `savings` without the roots and the broad reflection. Main stays, though in a first-mark
 * graph a root may be its only reason. */
static void take_out_optional(const struct keeper_search *search, struct savings *savings)
{
    const struct keepers *keepers = search->keepers;
    struct removal optional = {0};
    for (group_id group = 0; group < keepers->all.count; group++)
        if (keepers->all.at[group].kind == KEEPER_ROOT || keepers->all.at[group].cause.is_broad)
            keepers_remove(keepers, group, &optional);
    for (uint32_t i = 0; i < search->members.count; i++)
        if (own_code_is_main(keepers->build, search->members.at[i].node) ||
            is_rooted_by_sdk(keepers->build, search->members.at[i].node))
            VECTOR_PUSH(optional.pinned, search->members.at[i].node);
    savings_remove(savings, &optional, NULL);
    removal_free(&optional);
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
static void pin_methods(struct keeper_search *search, struct savings *savings)
{
    struct keepers *keepers = search->keepers;
    const struct graph *graph = search->graph;
    take_out_optional(search, savings);
    for (uint32_t i = 0; i < search->members.count; i++) {
        struct method_node member = search->members.at[i];
        if (parent_edges_reach(graph, graph->parent_edges, member.node) &&
            !savings_takes_node(savings, member.node))
            pin(keepers, member.method, member.node);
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
    keeper_calls_add(search, (struct node_list){.at = keepers->pinned.at, .count = method_nodes});
}

struct keepers *keepers_new(const struct build *build, struct savings *savings, const char *own,
                            struct error *error)
{
    struct keeper_search search = {.graph = build->graph};
    if (!own_code_init(&search.own, own, error))
        return NULL;
    struct keepers *keepers = search.keepers = memory_zeroed(1, sizeof *keepers);
    keepers->build = build;
    search.site = (struct cause_site){.build = build, .side = AFTER, .arena = &keepers->arena};
    keepers->groups = groups_new(build->graph);
    keepers_add(keepers, NO_GROUP,
                (struct keeper){.kind = KEEPER_OWN_CODE, .cause = cause_new(HOW_OTHER, AFTER)});
    add_roots(&search);
    struct own_methods methods = own_code_methods(&search.own, build, NULL, &keepers->arena);
    for (uint32_t i = 0; i < methods.count; i++)
        add_method(&search, &methods.at[i]);
    pin_methods(&search, savings);
    bool found = pattern_check(search.own.pattern, error);
    own_code_free(&search.own);
    map_free(&search.known);
    free(search.members.at);
    text_free(&search.name);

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

static void cut_edges(const struct keepers *keepers, group_id group, struct removal *removal)
{
    for (uint32_t i = keepers->all.at[group].first_edge; i != UINT32_MAX;
         i = keepers->edges.at[i].next)
        VECTOR_PUSH(removal->cuts, keepers->edges.at[i].edge);
}

void keepers_remove(const struct keepers *keepers, group_id group, struct removal *removal)
{
    const struct keeper *keeper = &keepers->all.at[group];
    node_id node = keeper->kind == KEEPER_ROOT ? keeper->cause.from : keeper->cause.to;
    if (node != NO_NODE)
        selection_add_node(&removal->what, keepers->build, AFTER, node);
    cut_edges(keepers, group, removal);
    for (group_id call = 0; keeper->kind == KEEPER_LIBRARY && call < keepers->all.count; call++)
        if (keepers->groups.outers.at[call] == group)
            cut_edges(keepers, call, removal);
    for (uint32_t i = 0; i < keepers->pinned.count; i++) {
        node = keepers->pinned.at[i];
        if (keepers_method_of(keepers, node) == group)
            selection_add_node(&removal->what, keepers->build, AFTER, node);
        else
            VECTOR_PUSH(removal->pinned, node);
    }
}
