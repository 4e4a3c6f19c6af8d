#include "model/graph/keeper_calls.h"

group_id keepers_add(struct keepers *keepers, group_id outer, struct keeper keeper)
{
    keeper.first_edge = UINT32_MAX;
    VECTOR_PUSH(keepers->all, keeper);
    return groups_add(&keepers->groups, outer);
}

group_id finding_keeper(struct finding *finding, uint64_t key, group_id outer, struct keeper keeper)
{
    group_id group = (group_id)map_add(&finding->known, key, finding->keepers->all.count);
    return group == finding->keepers->all.count ? keepers_add(finding->keepers, outer, keeper)
                                                : group;
}

void keepers_add_edge(struct keepers *keepers, group_id group, node_id source, node_id target)
{
    struct keeper_edge edge = {.edge = {.source = source, .target = target},
                               .next = keepers->all.at[group].first_edge};
    keepers->all.at[group].first_edge = keepers->edges.count;
    VECTOR_PUSH(keepers->edges, edge);
    groups_add_edge(&keepers->groups, group, source, target);
}

bool keepers_have_edge(const struct keepers *keepers, node_id source, node_id target)
{
    return map_get(&keepers->groups.edges, hash_join(source, target)) != MAP_NONE;
}

/* What a node that own code needs is, as far as calls go. */
struct callee {
    uint64_t key;
    group_id library;       /* NO_GROUP if it is no library's */
    struct bytes arguments; /* its name from the first of those on, unless its library is special */
};

struct sorting {
    struct finding *finding;
    struct map index;
    VECTOR(struct callee) callees;
    struct arena arena;
};

static group_id find_library(struct finding *finding, node_id node, struct bytes name)
{
    static const char *const general[] = {"System.Private.CoreLib", "System.Linq",
                                          "System.Collections*", NULL};
    struct keepers *keepers = finding->keepers;
    struct text assembly = {0};
    const struct build *build = keepers->build;
    item_id item = build->node_items[node];
    if (item != NO_ITEM && build_item(build, item)->role == ROLE_NATIVE)
        name_write(build, build_ancestor(build, build_item(build, item)->entity, KIND_GROUP),
                   NAME_LABEL, &assembly);
    else
        node_write_assembly(build, node, &assembly);
    struct bytes library = text_bytes(&assembly);
    group_id group = NO_GROUP;
    if (library.size && !own_code_has_assembly(&finding->own, keepers->build, library)) {
        struct keeper new = {.kind = KEEPER_LIBRARY,
                             .node = NO_NODE,
                             .is_general = bytes_match_any(library, general)};
        bool is_type = graph_role(finding->graph, node) == NODE_TYPE ||
                       bytes_contain(graph_label(finding->graph, node), "___ctor");
        /* A query is written as an expression tree, so neither goes without the other. */
        if (bytes_is(library, "System.Linq.Queryable"))
            library = BYTES("System.Linq.Expressions");
        if (bytes_is(library, general[0]))
            library = is_type ? name : bytes_take(name, bytes_last_index(name, '.'));
        group = finding_keeper(finding, hash_join(hash_bytes(library), KEEPER_LIBRARY),
                               ALL_OWN_CODE, new);
        /* People know such an assembly by the facade that they refer to. */
        const char *facade = bytes_strip_prefix(&library, "System.Private.") ? "System." : "";
        if (!keepers->all.at[group].name)
            keepers->all.at[group].name =
                arena_format(&keepers->arena, "%s%.*s", facade, BYTES_PRINT(library));
    }
    text_free(&assembly);
    return group;
}

static struct callee describe_callee(struct sorting *sorting, node_id node)
{
    struct finding *finding = sorting->finding;
    struct text *name = &finding->text;
    name->size = 0;
    node_write_used_name(finding->keepers->build, node, NAME_FULL, name);
    struct callee callee = {.key = hash_bytes(text_bytes(name)),
                            .library = graph_purpose(finding->graph, node) == PURPOSE_PLUMBING
                                           ? NO_GROUP
                                           : find_library(finding, node, text_bytes(name))};
    if (bytes_has(text_bytes(name), '<') &&
        (callee.library == NO_GROUP || finding->keepers->all.at[callee.library].is_general)) {
        name->size = 0;
        node_write_name(finding->keepers->build, node, NAME_FULL, name);
        callee.arguments =
            arena_copy(&sorting->arena, text_since(name, bytes_index(text_bytes(name), '<')));
    }
    return callee;
}

static struct callee find_callee(struct sorting *sorting, node_id node)
{
    uint32_t index = map_add(&sorting->index, hash_join(0, node), sorting->callees.count);
    if (index == sorting->callees.count) {
        struct callee callee = describe_callee(sorting, node);
        VECTOR_PUSH(sorting->callees, callee);
    }
    return sorting->callees.at[index];
}

/* A Func<XElement> is there for the method's use of XElement, and would go with that. */
static group_id find_call_of_argument(const struct finding *finding, group_id method,
                                      struct bytes arguments)
{
    const struct keepers *keepers = finding->keepers;
    for (size_t start = 0, at = 0; at < arguments.size; at++) {
        if (!bytes_has(BYTES("<>,[ "), arguments.at[at]))
            continue;
        struct bytes type = bytes_skip(bytes_take(arguments, at), start);
        group_id call = (group_id)map_get(&finding->known, hash_join(hash_bytes(type), method));
        if (call != NO_GROUP && keepers->all.at[call].kind == KEEPER_CALL &&
            !keepers->all.at[keepers->groups.outers.at[call]].is_general)
            return call;
        start = at + 1;
    }
    return NO_GROUP;
}

static void add_call(struct finding *finding, node_id caller, struct edge edge,
                     struct callee callee)
{
    struct keepers *keepers = finding->keepers;
    group_id method = keepers_method_of(keepers, caller);
    group_id call = find_call_of_argument(finding, method, callee.arguments);
    if (call == NO_GROUP && callee.library != NO_GROUP) {
        call = finding_keeper(
            finding, hash_join(callee.key, method), callee.library,
            (struct keeper){.kind = KEEPER_CALL, .node = edge.node, .method = method});
        struct keeper *keeper = &keepers->all.at[call];
        enum verb verb = verb_of_reason(finding->graph->reasons.at[edge.reason]);
        keeper->node = verb > keeper->verb ? edge.node : keeper->node;
        keeper->verb = verb > keeper->verb ? verb : keeper->verb;
    }
    if (call != NO_GROUP)
        keepers_add_edge(keepers, call, caller, edge.node);
}

static void add_calls(struct sorting *sorting, node_id caller, bool with_arguments)
{
    const struct keepers *keepers = sorting->finding->keepers;
    const struct graph *graph = sorting->finding->graph;
    struct edges targets = graph_targets(graph, caller);
    for (const struct edge *edge = targets.at; edge < targets.at + targets.count; edge++) {
        if (keepers->groups.is_pinned[edge->node] || graph_is_combined(graph, edge->node) ||
            keepers_have_edge(keepers, caller, edge->node))
            continue;
        struct callee callee = find_callee(sorting, edge->node);
        if ((callee.arguments.size > 0) == with_arguments)
            add_call(sorting->finding, caller, *edge, callee);
    }
}

void keeper_calls_add(struct finding *finding, struct node_list callers)
{
    struct sorting sorting = {.finding = finding};
    for (int with_arguments = 0; with_arguments < 2; with_arguments++)
        for (uint32_t i = 0; i < callers.count; i++)
            add_calls(&sorting, callers.at[i], with_arguments);
    map_free(&sorting.index);
    free(sorting.callees.at);
    arena_free(&sorting.arena);
}
