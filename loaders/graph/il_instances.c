/* Mono compiles a generic method once for each instantiation, into the image of each assembly that
 * may need it. So new code can appear although the trimmer has kept nothing new.
 *
 * The instantiations of one method in one image have a node, and so do those of one type. These
 * nodes repeat the edges of their definitions, from the methods of the image's own assembly down.
 * A node's label has a digest of its instantiations, so it is new in a build that has others. */
#include "loaders/graph/il_graph.h"

static uint64_t instances_key(node_id image, node_id definition)
{
    return hash_join(hash_join(IL_INSTANCES, image), definition);
}

static node_id find_instances(const struct il_graph *il, node_id image, node_id definition)
{
    return (node_id)map_get(&il->derived, instances_key(image, definition));
}

static node_id add_instance(struct il_graph *il, node_id image, node_id definition, uint64_t key)
{
    node_id node =
        (node_id)map_add(&il->derived, instances_key(image, definition), il->nodes.count);
    if (node == il->nodes.count) {
        il_add_node(il, IL_INSTANCES, definition);
        il->nodes.at[node].image = image;
        il->nodes.at[node].digest = 0;
    }
    il->nodes.at[node].digest += (uint32_t)key;
    return node;
}

static bool is_generic(const struct il_graph *il, node_id node)
{
    return il->nodes.at[node].entity != NO_ENTITY &&
           build_entity(il->build, il->nodes.at[node].entity)->flags & ENTITY_GENERIC;
}

/* Whether it is a generic type, or is nested in one. */
static bool is_instantiable(const struct il_graph *il, node_id type)
{
    entity_id entity = type == NO_NODE ? NO_ENTITY : il->nodes.at[type].entity;
    for (; entity != NO_ENTITY; entity = build_entity(il->build, entity)->parent)
        if (build_entity(il->build, entity)->flags & ENTITY_GENERIC)
            return true;
    return false;
}

/* Moves each instantiation from its definition's node to its image's. */
static void rebind_items(struct il_graph *il, const node_id *of_entity)
{
    struct build *build = il->build;
    for (item_id id = 0; id < build->items.count; id++) {
        entity_id entity = build_item(build, id)->entity;
        node_id method = build->item_nodes.at[id];
        if (!(build_entity(build, entity)->flags & ENTITY_INSTANCE) || method == NO_NODE ||
            il->nodes.at[method].kind != IL_METHOD)
            continue;
        entity_id image = build_ancestor(build, entity, KIND_ASSEMBLY);
        if (image == NO_ENTITY || !(build_entity(build, image)->flags & ENTITY_IMAGE))
            continue;
        uint64_t key = build_path_identity(build, entity).key;
        build->item_nodes.at[id] = add_instance(il, of_entity[image], method, key);
        if (is_instantiable(il, il->nodes.at[method].holder))
            add_instance(il, of_entity[image], il->nodes.at[method].holder, key);
    }
}

struct copying {
    struct il_graph *il;
    struct il_forward forward;
    node_id source, image;
};

/* Gives the source an edge to the image's instantiations of all that `node` refers to. A call to a
 * generic virtual method goes on to the overrides. */
static void copy_edges(const struct copying *copying, node_id node)
{
    struct il_graph *il = copying->il;
    for (uint32_t i = copying->forward.first_links[node]; i != NO_LINK;
         i = copying->forward.next_links.at[i]) {
        struct link link = il->links.at[i];
        enum il_kind kind = il->nodes.at[link.target].kind;
        if (kind == IL_BOTH ? il->nodes.at[node].kind == IL_SLOT
                            : kind == IL_SLOT && il->nodes.at[node].kind == IL_METHOD &&
                                  is_generic(il, link.target))
            copy_edges(copying, link.target);
        else
            il_link(il, copying->source, find_instances(il, copying->image, link.target),
                    link.reason);
    }
}

/* With an instantiation of a type, Mono compiles every method that the trimmer has left it. */
static void add_with_type(struct il_graph *il, node_id instances)
{
    struct il_node own = il->nodes.at[instances];
    node_id type = il->nodes.at[own.holder].kind == IL_METHOD && !is_generic(il, own.holder)
                       ? find_instances(il, own.image, il->nodes.at[own.holder].holder)
                       : NO_NODE;
    if (type != NO_NODE)
        il_link(il, il_add_both(il, type, own.holder), instances, IL_NEEDS);
}

void il_add_instances(struct il_graph *il, const node_id *of_entity)
{
    node_id first = (node_id)il->nodes.count;
    rebind_items(il, of_entity);
    node_id end = (node_id)il->nodes.count;
    if (first == end)
        return;
    struct copying copying = {.il = il, .forward = il_forward_new(il)};
    for (copying.source = first; copying.source < end; copying.source++) {
        copying.image = il->nodes.at[copying.source].image;
        copy_edges(&copying, il->nodes.at[copying.source].holder);
        add_with_type(il, copying.source);
    }
    /* Any assembly may have asked for what is in the image that they share, which has no node. */
    for (copying.source = 0; copying.source < il->declared; copying.source++) {
        const node_id images[] = {il_unit_of(il, copying.source)->first_type, NO_NODE};
        for (size_t i = 0; i < COUNT_OF(images); i++) {
            copying.image = images[i];
            if (find_instances(il, copying.image, copying.source) == NO_NODE)
                copy_edges(&copying, copying.source);
        }
    }
    il_forward_free(&copying.forward);
}
