#include "model/graph/keeper_calls.h"

#include "model/build/node_name.h"
#include "model/graph/edits.h"

group_id keepers_add(struct keepers *keepers, group_id outer, struct keeper keeper)
{
    keeper.first_edge = UINT32_MAX;
    VECTOR_PUSH(keepers->all, keeper);
    return groups_add(&keepers->groups, outer);
}

group_id keepers_find(struct keeper_search *search, uint64_t key, group_id outer,
                      struct keeper keeper)
{
    group_id group = (group_id)map_add(&search->known, key, search->keepers->all.count);
    return group == search->keepers->all.count ? keepers_add(search->keepers, outer, keeper)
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
    struct written_keys keys;
    group_id library; /* NO_GROUP if it is no library's */
    bool is_type;     /* or a constructor */
    bool is_implicit; /* a conversion or bookkeeping, which no one wrote as a call */
    bool is_getter;
    uint64_t source_key; /* see code_source_key */
    /* Of its generic arguments, unless its library is one that is used for its own sake. */
    uint64_t arguments[MOST_ARGUMENT_KEYS];
    uint32_t argument_count;
};

/* Where a method first names something. */
struct first_use {
    uint32_t statement;
    uint32_t place; /* among that statement's uses */
};

struct call_sorting {
    struct keeper_search *search;
    struct map index; /* of the callees, by node */
    VECTOR(struct callee) callees;
    struct map uses; /* from a declaration and a source key to the index in `first_uses` */
    VECTOR(struct first_use) first_uses;
    struct map ranks;     /* by call: that of the callee which it is named for */
    struct map calls;     /* from a method and the written key of a callee */
    struct map type_uses; /* from a method and the key of a type to its call of that type */
};

/* A library is an assembly or a native library, but each type of the core library is one by itself.
 */
static group_id find_library(struct keeper_search *search, node_id node, struct written_keys keys)
{
    static const char *const general[] = {"System.Private.CoreLib", "System.Linq",
                                          "System.Collections*", NULL};
    struct keepers *keepers = search->keepers;
    const struct build *build = keepers->build;
    struct text assembly = {0};
    item_id item = build->node_items[node];
    if (item != NO_ITEM && build_item(build, item)->role == ROLE_NATIVE)
        name_write(build, build_ancestor(build, build_item(build, item)->entity, KIND_GROUP),
                   NAME_LABEL, &assembly);
    else
        node_write_assembly(build, node, &assembly);
    struct bytes library = text_bytes(&assembly);
    /* A query is written as an expression tree, so neither goes without the other. */
    if (bytes_is(library, "System.Linq.Queryable"))
        library = BYTES("System.Linq.Expressions");
    group_id group = NO_GROUP;
    bool is_core = bytes_is(library, general[0]);
    bool is_own = own_code_has_assembly(&search->own, build, library);
    uint32_t id = is_own ? edits_declaration_of(build, node, &search->name) : NO_DECLARATION;
    bool is_generated = id != NO_DECLARATION && !build_declarations(build)->all.at[id].is_written;
    library = is_generated ? BYTES("generated code") : library;
    if (library.size && (!is_own || is_generated))
        group = keepers_find(
            search, hash_join(is_core ? keys.type : hash_bytes(library), KEEPER_LIBRARY),
            ALL_OWN_CODE,
            (struct keeper){.kind = KEEPER_LIBRARY,
                            .cause = cause_new(HOW_OTHER, AFTER),
                            .is_generated = is_generated,
                            .is_general = is_generated || bytes_match_any(library, general)});
    if (group != NO_GROUP && !keepers->all.at[group].library) {
        if (is_core) {
            assembly.size = 0;
            node_write_name(build, node, AS_TYPE, NAME_FULL, &assembly);
            library = text_bytes(&assembly);
        }
        /* People know such an assembly by the facade that they refer to. */
        const char *facade = bytes_strip_prefix(&library, "System.Private.") ? "System." : "";
        keepers->all.at[group].library =
            arena_format(&keepers->arena, "%s%.*s", facade, BYTES_PRINT(library));
    }
    text_free(&assembly);
    return group;
}

static struct callee describe_callee(struct keeper_search *search, node_id node)
{
    const struct build *build = search->keepers->build;
    struct node_meaning meaning = graph_meaning(search->graph, node);
    struct callee callee = {.keys = node_keys(build, node),
                            .is_type =
                                meaning.role == NODE_TYPE || meaning.flags & NODE_IS_CONSTRUCTOR};
    callee.library =
        meaning.flags & NODE_IS_PLUMBING ? NO_GROUP : find_library(search, node, callee.keys);
    if (callee.library == NO_GROUP || search->keepers->all.at[callee.library].is_general)
        callee.argument_count = node_argument_keys(build, node, callee.arguments);
    else if (build_declarations(build)) {
        search->name.size = 0;
        node_write_name(build, node, AS_MEMBER, NAME_FULL, &search->name);
        callee.is_implicit = !graph_is_written(search->graph, node) ||
                             bytes_contain(text_bytes(&search->name), ".op_Implicit");
        callee.is_getter = bytes_contain(text_bytes(&search->name), ".get_");
        callee.source_key = code_source_key(&search->name);
    }
    return callee;
}

static const struct callee *find_callee(struct call_sorting *sorting, node_id node)
{
    uint32_t index = map_add(&sorting->index, hash_join(0, node), sorting->callees.count);
    if (index == sorting->callees.count) {
        struct callee callee = describe_callee(sorting->search, node);
        VECTOR_PUSH(sorting->callees, callee);
    }
    return &sorting->callees.at[index];
}

/* A Func<XElement> is there for the method's use of XElement, and would go with that. */
static group_id find_call_of_argument(const struct call_sorting *sorting, group_id method,
                                      const struct callee *callee)
{
    group_id call = NO_GROUP;
    for (uint32_t i = 0; call == NO_GROUP && i < callee->argument_count; i++)
        call = (group_id)map_get(&sorting->type_uses, hash_join(callee->arguments[i], method));
    return call;
}

static struct first_use first_use_of(const struct call_sorting *sorting, uint32_t declaration,
                                     const struct callee *callee)
{
    uint32_t index = map_get(&sorting->uses, hash_join(callee->source_key, declaration));
    return index == MAP_NONE ? (struct first_use){.statement = NO_STATEMENT}
                             : sorting->first_uses.at[index];
}

/* A call is named for the callee that says most of its statement, and then for another that a
 * person wrote. That is the one with the most telling verb, and of those the outermost, which IL
 * has last. */
static void absorb_call(struct call_sorting *sorting, group_id group, struct cause other,
                        const struct callee *callee, uint32_t place)
{
    enum { VERB_SHIFT = 24 };
    const struct build *build = sorting->search->keepers->build;
    struct keeper *call = &sorting->search->keepers->all.at[group];
    uint32_t rank = callee->is_implicit ? 0
                    : callee->is_getter ? 1
                                        : (uint32_t)other.verb << VERB_SHIFT | place;
    struct map_slot *best = map_claim(&sorting->ranks, hash_join(0, group));
    uint32_t old_rank = best->value == MAP_NONE ? 0 : best->value;
    best->value = rank > old_rank ? rank : old_rank;
    node_id beside = call->cause.beside;
    bool has_more = call->cause.has_more;
    if (callee->keys.used == call->key) {
        cause_absorb(sorting->search->site, &call->cause, other);
    } else if (rank > old_rank) {
        has_more |= beside != NO_NODE && node_keys(build, beside).used != callee->keys.used;
        beside = old_rank ? call->cause.to : NO_NODE;
        call->cause = other;
        call->key = callee->keys.used;
    } else if (rank) {
        has_more |= beside != NO_NODE && node_keys(build, beside).used != callee->keys.used;
        beside = beside == NO_NODE ? other.to : beside;
    }
    call->cause.beside = beside;
    call->cause.has_more = has_more;
}

static void add_call(struct call_sorting *sorting, node_id caller, struct edge edge,
                     const struct callee *callee)
{
    struct keeper_search *search = sorting->search;
    struct keepers *keepers = search->keepers;
    group_id method = keepers_method_of(keepers, caller);
    group_id call = find_call_of_argument(sorting, method, callee);
    if (call == NO_GROUP && callee->library != NO_GROUP) {
        const struct keeper *own = &keepers->all.at[method];
        struct cause cause = cause_of_edge(
            search->site, own->cause.subject ? caller : own->cause.from, caller, edge);
        struct first_use use = first_use_of(sorting, own->declaration, callee);
        uint64_t key = use.statement == NO_STATEMENT ? callee->keys.used
                                                     : hash_join(use.statement, callee->library);
        call = (group_id)map_get(&sorting->calls, hash_join(callee->keys.used, method));
        call = call != NO_GROUP ? call
                                : keepers_find(search, hash_join(key, method), callee->library,
                                               (struct keeper){.kind = KEEPER_CALL,
                                                               .key = callee->keys.used,
                                                               .cause = cause,
                                                               .method = method});
        map_add(&sorting->calls, hash_join(callee->keys.used, method), call);
        absorb_call(sorting, call, cause, callee, use.place);
        unknowns_see_reason(&keepers->unknowns, search->graph, caller, edge.reason);
        if (callee->is_type && !keepers->all.at[callee->library].is_general)
            map_add(&sorting->type_uses, hash_join(callee->keys.type, method), call);
    }
    if (call != NO_GROUP)
        keepers_add_edge(keepers, call, caller, edge.node);
}

static void add_calls(struct call_sorting *sorting, node_id caller, bool with_arguments)
{
    const struct keepers *keepers = sorting->search->keepers;
    const struct graph *graph = sorting->search->graph;
    struct edges targets = graph_targets(graph, caller);
    for (const struct edge *edge = targets.at; edge < targets.at + targets.count; edge++) {
        if (keepers->groups.is_pinned[edge->node] || graph_is_combined(graph, edge->node) ||
            keepers_have_edge(keepers, caller, edge->node))
            continue;
        const struct callee *callee = find_callee(sorting, edge->node);
        if ((callee->argument_count > 0) == with_arguments)
            add_call(sorting, caller, *edge, callee);
    }
}

/* The calls that one statement makes into one library go together, since none can be taken out
 * alone. */
static void index_statements(struct call_sorting *sorting, const struct declarations *declarations)
{
    for (uint32_t i = 0; declarations && i < declarations->statements.count; i++) {
        const struct statement *statement = &declarations->statements.at[i];
        for (uint32_t k = 0; statement->line.file && k < statement->use_count; k++)
            if (map_add(&sorting->uses,
                        hash_join(declarations->uses.at[statement->first_use + k],
                                  statement->declaration),
                        sorting->first_uses.count) == sorting->first_uses.count)
                VECTOR_PUSH(sorting->first_uses, (struct first_use){.statement = i, .place = k});
    }
}

/* Callees with generic arguments come second, since they may join the calls of those arguments. */
void keeper_calls_add(struct keeper_search *search, struct node_list callers)
{
    struct call_sorting sorting = {.search = search};
    index_statements(&sorting, build_declarations(search->keepers->build));
    for (int with_arguments = 0; with_arguments < 2; with_arguments++)
        for (uint32_t i = 0; i < callers.count; i++)
            add_calls(&sorting, callers.at[i], with_arguments);
    map_free(&sorting.index);
    map_free(&sorting.type_uses);
    map_free(&sorting.calls);
    map_free(&sorting.uses);
    map_free(&sorting.ranks);
    free(sorting.first_uses.at);
    free(sorting.callees.at);
}
