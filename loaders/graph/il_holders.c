/* What no root reaches was kept for a reason that IL does not show, such as reflection by name. It
 * hangs from its type or its assembly, by an edge that says so. As few nodes as can be get one. */
#include "loaders/graph/il_graph.h"

struct holding {
    struct il_graph *il;
    struct il_forward forward;
    uint8_t *missing; /* by node: how many more edges must arrive before it is reached */
    VECTOR(node_id) queue;
};

static void arrive(struct holding *holding, node_id node)
{
    if (holding->missing[node] && --holding->missing[node] == 0)
        VECTOR_PUSH(holding->queue, node);
}

static void reach(struct holding *holding, node_id node)
{
    for (arrive(holding, node); holding->queue.count;)
        for (uint32_t i = holding->forward.first_links[holding->queue.at[--holding->queue.count]];
             i != NO_LINK; i = holding->forward.next_links.at[i])
            arrive(holding, holding->il->links.at[i].target);
}

/* The type of a method or of a nested node; the node itself if it is a type. */
static node_id home_of(const struct il_graph *il, node_id node)
{
    return il->nodes.at[node].kind <= IL_TYPE ? node : il->nodes.at[node].holder;
}

/* By node: something refers to it; for a type, something outside it does. The caller frees it. */
static bool *find_referred(const struct il_graph *il)
{
    bool *is_referred = memory_zeroed(il->nodes.count, sizeof *is_referred);
    for (uint32_t i = 0; i < il->links.count; i++) {
        if (i + MAP_LOOKAHEAD < il->links.count)
            __builtin_prefetch(&il->nodes.at[il->links.at[i + MAP_LOOKAHEAD].target]);
        struct link link = il->links.at[i];
        node_id home = home_of(il, link.target);
        is_referred[link.target] |= link.target != home;
        if (home != NO_NODE && home != home_of(il, link.source) &&
            il->nodes.at[link.target].kind != IL_INSTANCES)
            is_referred[home] = true;
    }
    return is_referred;
}

/* Says whether any was. */
static bool hang_unreached(struct holding *holding, const bool *skipped, enum il_kind kind,
                           node_id unused)
{
    struct il_graph *il = holding->il;
    bool has_news = false;
    for (node_id node = 0; node < il->nodes.count; node++) {
        const struct il_node *own = &il->nodes.at[node];
        if (!holding->missing[node] || (skipped && skipped[node]) || own->kind != kind)
            continue;
        node_id holder = kind == IL_ASSEMBLY                             ? unused
                         : kind == IL_INSTANCES && own->image != NO_NODE ? own->image
                                                                         : own->holder;
        if (holder == NO_NODE || holding->missing[holder])
            continue;
        VECTOR_PUSH(il->links, (struct link){.source = holder,
                                             .target = node,
                                             .reason = kind == IL_ASSEMBLY ? IL_NEEDS : IL_HOLDS});
        il_forward_update(&holding->forward, il);
        reach(holding, node);
        has_news = true;
    }
    return has_news;
}

/* Without the trimmer, all of an assembly stays while any of it does. These edges come through the
 * node after the assembly's, so that a chain takes any nearer holder first. */
static void hold_whole_assemblies(struct holding *holding)
{
    struct il_graph *il = holding->il;
    for (node_id node = 0; node < il->declared; node++) {
        node_id assembly = il_unit_of(il, node)->first_type;
        if (node == assembly || (il->nodes.at[node].kind == IL_CREATED && node != assembly + 1))
            continue;
        node_id source = node == assembly + 1 ? assembly : (node_id)(assembly + 1);
        VECTOR_PUSH(il->links, (struct link){.source = source, .target = node, .reason = IL_HOLDS});
        holding->missing[node] = 0;
    }
}

void il_add_holders(struct il_graph *il, bool is_trimmed)
{
    node_id unused = il_named(il, IL_ROOT, BYTES("No known root"));
    bool *is_referred = find_referred(il);
    struct holding holding = {.il = il,
                              .forward = il_forward_new(il),
                              .missing = memory_resize(NULL, il->nodes.count, 1)};
    for (node_id node = 0; node < il->nodes.count; node++)
        holding.missing[node] = il->nodes.at[node].kind == IL_BOTH ? 2 : 1;
    for (node_id node = (node_id)il->declared; node < il->nodes.count; node++)
        if (il->nodes.at[node].kind == IL_ROOT)
            reach(&holding, node);
    /* What nothing refers to goes first, since it may lead to the rest. */
    while (hang_unreached(&holding, is_referred, IL_METHOD, unused) ||
           hang_unreached(&holding, is_referred, IL_TYPE, unused) ||
           hang_unreached(&holding, is_referred, IL_ASSEMBLY, unused) ||
           hang_unreached(&holding, NULL, IL_METHOD, unused) ||
           hang_unreached(&holding, NULL, IL_TYPE, unused) ||
           hang_unreached(&holding, NULL, IL_ASSEMBLY, unused))
        ;
    hang_unreached(&holding, is_referred, IL_INSTANCES, unused);
    hang_unreached(&holding, NULL, IL_INSTANCES, unused);
    if (!is_trimmed)
        hold_whole_assemblies(&holding);
    /* An edge from what is never reached, such as a slot that no one calls, is no reason. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < il->links.count; i++)
        if (!holding.missing[il->links.at[i].source] && !holding.missing[il->links.at[i].target])
            il->links.at[kept++] = il->links.at[i];
    il->links.count = kept;
    free(is_referred);
    il_forward_free(&holding.forward);
    free(holding.missing);
    free(holding.queue.at);
}
