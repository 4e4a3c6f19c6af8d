#include "loaders/graph/private_types.h"

#include "loaders/graph/producers.h"
#include "model/base/limits.h"

/* One assembly's type of some name. */
struct home {
    entity_id assembly;
    uint32_t next; /* another of that name */
    bool is_hidden;
};

struct separation {
    const struct build *build;
    const struct graph *graph;
    VECTOR(struct home) homes;
    struct map types; /* from a name to its first home */
    uint32_t
        *first_homes; /* by node: those of its type, or of the one assembly that its label names */
    node_id *first_copies; /* by node */
    VECTOR(struct link) links;
};

uint64_t private_label_hash(const struct build *build, uint64_t hash, entity_id entity)
{
    entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
    return hash_join(hash, assembly == NO_ENTITY ? 0 : build_entity(build, assembly)->key);
}

static uint32_t add_home(struct separation *separation, struct bytes name, struct home home)
{
    struct map_slot *slot = map_claim(&separation->types, hash_bytes(name));
    const struct build *build = separation->build;
    /* A bundle may have one assembly twice. */
    for (uint32_t other = slot->value; other != MAP_NONE; other = separation->homes.at[other].next)
        if (build_entity(build, separation->homes.at[other].assembly)->key ==
            build_entity(build, home.assembly)->key)
            return other;
    home.next = slot->value;
    VECTOR_PUSH(separation->homes, home);
    return slot->value = separation->homes.count - 1;
}

/* A hidden type's own label ends in its module, so it is filed under that too. */
static void find_homes(struct separation *separation)
{
    const struct build *build = separation->build;
    for (item_id id = 0; id < build->items.count; id++) {
        struct bytes label = item_symbol(build_item(build, id));
        if (build_item(build, id)->role != ROLE_TYPE || !bytes_strip_prefix(&label, "TypeDef:"))
            continue;
        struct home home = {.assembly =
                                build_ancestor(build, build_item(build, id)->entity, KIND_ASSEMBLY),
                            .is_hidden = bytes_has(label, ':')};
        if (home.assembly == NO_ENTITY)
            continue;
        add_home(separation, bytes_before(label, ':'), home);
        if (home.is_hidden)
            add_home(separation, label, home);
    }
}

static uint32_t next_home(const struct separation *separation, uint32_t home)
{
    return home == MAP_NONE ? MAP_NONE : separation->homes.at[home].next;
}

static bool is_private(const struct separation *separation, node_id node)
{
    return next_home(separation, separation->first_homes[node]) != MAP_NONE;
}

/* The copy of a node in an assembly, or NO_NODE. */
static node_id copy_in(const struct separation *separation, node_id node, entity_id assembly)
{
    node_id copy = separation->first_copies[node];
    for (uint32_t home = separation->first_homes[node]; home != MAP_NONE;
         home = next_home(separation, home), copy++)
        if (separation->homes.at[home].assembly == assembly)
            return copy;
    return NO_NODE;
}

/* Every assembly uses CoreLib's public types, and that uses no other assembly's. */
static bool may_use(const struct separation *separation, struct home user, node_id source,
                    node_id target)
{
    uint32_t index = separation->first_homes[target];
    if (index == MAP_NONE || is_private(separation, target))
        return true;
    struct home home = separation->homes.at[index];
    bool is_common =
        !home.is_hidden && bytes_is(entity_text(build_entity(separation->build, home.assembly)),
                                    "System.Private.CoreLib");
    return home.assembly == user.assembly || is_common ||
           copy_in(separation, source, home.assembly) == NO_NODE;
}

/* A private target is the user's own copy. Where there is none, it may be any that is visible. */
static void add_links(struct separation *separation, node_id from, entity_id assembly,
                      struct link link)
{
    node_id own =
        is_private(separation, link.target) ? copy_in(separation, link.target, assembly) : NO_NODE;
    if (own == NO_NODE && is_private(separation, link.target) &&
        is_private(separation, link.source))
        return;
    node_id first = own == NO_NODE ? separation->first_copies[link.target] : own;
    node_id end = own == NO_NODE ? separation->first_copies[link.target + 1] : (node_id)(own + 1);
    for (node_id target = first; target < end; target++)
        VECTOR_PUSH(separation->links,
                    (struct link){.source = from, .target = target, .reason = link.reason});
}

static void copy_link(struct separation *separation, struct link link)
{
    node_id from = separation->first_copies[link.source];
    uint32_t index = separation->first_homes[link.source];
    if (index == MAP_NONE)
        add_links(separation, from, NO_ENTITY, link);
    for (; index != MAP_NONE; index = next_home(separation, index), from++) {
        struct home user = separation->homes.at[index];
        if (!is_private(separation, link.source) ||
            may_use(separation, user, link.source, link.target))
            add_links(separation, from, user.assembly, link);
    }
}

static void copy_nodes(const struct separation *separation, struct graph *copy)
{
    const struct graph *graph = separation->graph;
    for (node_id node = 0; node < graph->node_count; node++) {
        uint32_t home = separation->first_homes[node];
        for (node_id to = separation->first_copies[node]; to < separation->first_copies[node + 1];
             to++) {
            copy->labels[to] = graph->labels[node];
            copy->shapes[to] = graph->shapes[node] == SHAPE_ROOT ? SHAPE_ROOT : SHAPE_PLAIN;
            copy->hashes[to] = graph->hashes[node];
            if (!is_private(separation, node))
                continue;
            map_add(&copy->private_labels, graph->hashes[node], node);
            copy->hashes[to] = private_label_hash(separation->build, graph->hashes[node],
                                                  separation->homes.at[home].assembly);
            home = next_home(separation, home);
        }
    }
}

static bool is_method(const struct graph *graph, node_id node)
{
    return bytes_has_prefix(graph_label(graph, node), "Method:");
}

/* A method is in the assemblies that have its item. Any other copy is there if something needs it.
 */
static bool *find_real_copies(const struct separation *separation, const struct graph *copy)
{
    const struct build *build = separation->build;
    struct map items = {0};
    for (item_id id = 0; id < build->items.count; id++) {
        uint64_t hash = hash_bytes(item_symbol(build_item(build, id)));
        if (map_get(&copy->private_labels, hash) != MAP_NONE)
            map_add(&items, private_label_hash(build, hash, build_item(build, id)->entity), id);
    }
    bool *is_real = memory_zeroed(copy->node_count, sizeof *is_real);
    for (node_id node = 0; node < separation->graph->node_count; node++)
        for (node_id to = separation->first_copies[node]; to < separation->first_copies[node + 1];
             to++)
            is_real[to] =
                !is_private(separation, node) || map_get(&items, copy->hashes[to]) != MAP_NONE;
    map_free(&items);
    /* References lead to definitions in a few steps. */
    enum { MOST_STEPS = 4 };
    for (int step = 0; step < MOST_STEPS; step++) {
        for (uint32_t i = 0; i < separation->links.count; i++) {
            struct link link = separation->links.at[i];
            if (!is_real[link.target] && is_real[link.source] && !is_method(copy, link.target))
                is_real[link.target] = true;
        }
    }
    return is_real;
}

static void drop_unreal_links(struct separation *separation, const struct graph *copy)
{
    bool *is_real = find_real_copies(separation, copy);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < separation->links.count; i++)
        if (is_real[separation->links.at[i].source] && is_real[separation->links.at[i].target])
            separation->links.at[kept++] = separation->links.at[i];
    separation->links.count = kept;
    free(is_real);
}

static struct graph *copy_graph(struct separation *separation, struct graph *graph)
{
    struct graph *copy = graph_new(&trimmer_producer, separation->first_copies[graph->node_count]);
    copy->name = graph->name;
    for (uint32_t i = copy->reasons.count; i < graph->reasons.count; i++)
        VECTOR_PUSH(copy->reasons, graph->reasons.at[i]);
    arena_absorb(&copy->arena, &graph->arena);
    copy_nodes(separation, copy);
    for (node_id node = 0; node < graph->node_count; node++) {
        struct edges sources = graph_sources(graph, node);
        for (uint32_t i = 0; i < sources.count; i++)
            copy_link(separation, (struct link){.source = sources.at[i].node,
                                                .target = node,
                                                .reason = sources.at[i].reason});
    }
    drop_unreal_links(separation, copy);
    struct error ignored;
    graph_link(copy, &(struct links){separation->links.at, separation->links.count}, 1, &ignored);
    graph_free(graph);
    return copy;
}

struct graph *private_types_separate(const struct build *build, struct graph *graph)
{
    struct separation separation = {
        .build = build,
        .graph = graph,
        .first_homes = memory_resize(NULL, graph->node_count, sizeof(uint32_t)),
        .first_copies = memory_resize(NULL, (size_t)graph->node_count + 1, sizeof(node_id))};
    find_homes(&separation);
    uint64_t count = 0;
    for (node_id node = 0; node < graph->node_count; node++) {
        uint32_t home = map_get(&separation.types,
                                hash_bytes(trimmer_declaring_type(graph_label(graph, node))));
        separation.first_homes[node] = home;
        separation.first_copies[node] = (node_id)count++;
        while ((home = next_home(&separation, home)) != MAP_NONE)
            count++;
    }
    separation.first_copies[graph->node_count] = (node_id)count;
    if (count > graph->node_count && count < LIMIT_GRAPH_NODES)
        graph = copy_graph(&separation, graph);
    free(separation.homes.at);
    map_free(&separation.types);
    free(separation.first_homes);
    free(separation.first_copies);
    free(separation.links.at);
    return graph;
}
