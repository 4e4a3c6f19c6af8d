#include "model/advice/users.h"

#include "model/advice/named_code.h"

/* Nodes in the order in which they were first met. */
struct node_queue {
    VECTOR(node_id) nodes;
    struct map seen;
};

static void enqueue(struct node_queue *queue, node_id node)
{
    if (map_add(&queue->seen, hash_join(0, node), queue->nodes.count) == queue->nodes.count)
        VECTOR_PUSH(queue->nodes, node);
}

static void queue_free(struct node_queue *queue)
{
    free(queue->nodes.at);
    map_free(&queue->seen);
}

static struct provenance provenance_of(const struct build *build, struct bytes assembly)
{
    const struct input_assembly *input = inputs_assembly(build->inputs, assembly);
    if (bytes_equal(assembly, build->entry_assembly))
        return (struct provenance){.origin = ORIGIN_PROJECT};
    return input ? (struct provenance){input->origin, input->package} : (struct provenance){0};
}

/* The nodes of the methods that are not the framework's and have code. */
static void enqueue_outsiders(const struct keepers *keepers, struct node_queue *queue)
{
    const struct build *build = keepers->build;
    bool *in_package = memory_resize(NULL, build->entities.count, sizeof *in_package);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        in_package[id] = entity->kind == KIND_ASSEMBLY
                             ? provenance_of(build, entity_text(entity)).origin == ORIGIN_PACKAGE
                             : entity->parent != NO_ENTITY && in_package[entity->parent];
    }
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        if (item->role == ROLE_METHOD && in_package[item->entity] &&
            build_item_node(build, id) != NO_NODE)
            enqueue(queue, build_item_node(build, id));
    }
    for (uint32_t i = 0; i < keepers->pinned.count; i++)
        enqueue(queue, keepers->pinned.at[i]);
    free(in_package);
}

/* Adds the methods that `node` calls and that have no item. */
static void enqueue_inlined(const struct build *build, node_id node, struct node_queue *queue)
{
    const struct graph *graph = build->graph;
    bool is_call = graph_node_is(graph, node, NODE_IS_DIRECT_CALL);
    struct edges targets = graph_targets(graph, node);
    for (uint32_t i = 0; i < targets.count; i++) {
        node_id target = targets.at[i].node;
        if (graph_is_combined(graph, target) ? is_call
                                             : graph_node_is(graph, target, NODE_IS_DIRECT_CALL) ||
                                                   (build->node_items[target] == NO_ITEM &&
                                                    graph_role(graph, target) == NODE_METHOD))
            enqueue(queue, target);
    }
}

struct user_finder user_finder_new(const struct keepers *keepers)
{
    const struct build *build = keepers->build;
    struct user_finder finder = {.keepers = keepers};
    struct node_queue queue = {0};
    enqueue_outsiders(keepers, &queue);
    uint32_t outsiders = queue.nodes.count;
    for (uint32_t next = 0; next < queue.nodes.count; next++)
        enqueue_inlined(build, queue.nodes.at[next], &queue);
    struct text name = {0};
    for (uint32_t i = outsiders; i < queue.nodes.count; i++) {
        if (graph_role(build->graph, queue.nodes.at[i]) != NODE_METHOD)
            continue;
        name.size = 0;
        node_write_name(build, queue.nodes.at[i], AS_TYPE, NAME_FULL, &name);
        size_t owner_size = name.size;
        name.size = 0;
        node_write_name(build, queue.nodes.at[i], AS_WRITTEN, NAME_FULL, &name);
        struct bytes written = arena_copy(&finder.arena, text_bytes(&name));
        VECTOR_PUSH(finder.callees,
                    (struct inlined_callee){
                        .node = queue.nodes.at[i],
                        .owner = bytes_take(written, owner_size),
                        .member = bytes_before(bytes_skip(written, owner_size + 1), '<')});
    }
    text_free(&name);
    queue_free(&queue);
    return finder;
}

void user_finder_free(struct user_finder *finder)
{
    free(finder->callees.at);
    arena_free(&finder->arena);
}

struct search {
    const struct keepers *keepers;
    struct node_queue queue;
    user_list users;
    struct text assembly;
};

/* Adds the source of an edge to the users if it is one, or else to the nodes to go on from. */
static void visit(struct search *search, node_id source, node_id target)
{
    const struct build *build = search->keepers->build;
    search->assembly.size = 0;
    if (graph_role(build->graph, source) == NODE_METHOD)
        node_write_assembly(build, source, &search->assembly);
    struct provenance from = search->assembly.size
                                 ? provenance_of(build, text_bytes(&search->assembly))
                                 : (struct provenance){0};
    struct user user = {.method = source, .entry = target, .package = BYTES("")};
    bool is_own = from.origin == ORIGIN_PROJECT ||
                  (search->assembly.size && search->keepers->groups.is_pinned[source]);
    if (!is_own && from.origin == ORIGIN_PACKAGE)
        user.package = build->inputs->all.at[from.package].name;
    if (is_own || user.package.size)
        VECTOR_PUSH(search->users, user);
    else
        enqueue(&search->queue, source);
}

/* What stands between a method and its direct callers takes no step of the way. */
static void visit_callers(struct search *search, node_id node)
{
    const struct graph *graph = search->keepers->build->graph;
    struct edges sources = graph_sources(graph, node);
    for (uint32_t i = 0; i < sources.count; i++) {
        node_id source = sources.at[i].node;
        bool is_combined = graph_is_combined(graph, source);
        struct edges halves =
            is_combined ? graph_sources(graph, source) : (struct edges){&sources.at[i], 1};
        for (uint32_t half = 0; half < halves.count; half++) {
            node_id call = halves.at[half].node;
            struct edges callers = graph_node_is(graph, call, NODE_IS_DIRECT_CALL)
                                       ? graph_sources(graph, call)
                                       : (struct edges){0};
            for (uint32_t caller = 0; caller < callers.count; caller++)
                visit(search, callers.at[caller].node, call);
        }
        if (!is_combined && !graph_node_is(graph, source, NODE_IS_DIRECT_CALL))
            visit(search, source, node);
    }
}

user_list users_find(const struct user_finder *finder, const struct named_code *code,
                     const struct selection *items, enum reach reach)
{
    const struct build *build = finder->keepers->build;
    struct search search = {.keepers = finder->keepers};
    for (uint32_t i = 0; i < items->items[AFTER].count; i++) {
        item_id item = items->items[AFTER].at[i];
        if (build_item(build, item)->role == ROLE_METHOD && build_item_node(build, item) != NO_NODE)
            enqueue(&search.queue, build_item_node(build, item));
    }
    for (uint32_t i = 0; i < finder->callees.count; i++)
        if (named_code_has(code, finder->callees.at[i].owner, finder->callees.at[i].member))
            enqueue(&search.queue, finder->callees.at[i].node);
    uint32_t next = 0;
    for (unsigned step = 0; step < (unsigned)reach; step++)
        for (uint32_t end = search.queue.nodes.count; next < end; next++)
            visit_callers(&search, search.queue.nodes.at[next]);
    queue_free(&search.queue);
    text_free(&search.assembly);
    return search.users;
}

void user_write(const struct build *build, struct user user, struct phrase *phrase)
{
    size_t start = phrase->text.size;
    node_write_name(build, user.method, AS_WRITTEN, NAME_SHORT, &phrase->text);
    phrase_mark(phrase, start);
    if (user.package.size) {
        phrase_add(phrase, " in ");
        phrase_add_name(phrase, user.package);
    }
}
