#include "model/advice/first_mark.h"

/* The second part of a two-part reason is mostly a call of a virtual method, which many make. */
static void pin_conditions(const struct savings *savings, const struct graph *graph,
                           struct removal *removal)
{
    for (node_id node = 0; node < graph->node_count; node++) {
        node_id condition =
            graph_is_combined(graph, node) ? graph_sources(graph, node).at[1].node : NO_NODE;
        if (condition != NO_NODE && savings_takes_node(savings, condition) &&
            graph_role(graph, condition) > NODE_PROXY)
            VECTOR_PUSH(removal->pinned, condition);
    }
}

/* NO_ENTITY unless it is a method of a type that is not generic. One instantiation of a type says
 * nothing of another. */
static entity_id plain_type_of(const struct build *build, item_id id)
{
    const struct item *item = build_item(build, id);
    entity_id type =
        item->role == ROLE_METHOD && item->size && build_item_node(build, id) != NO_NODE
            ? build_ancestor(build, item->entity, KIND_TYPE)
            : NO_ENTITY;
    for (entity_id outer = type; outer != NO_ENTITY; outer = build_entity(build, outer)->parent)
        if (build_entity(build, outer)->flags & ENTITY_GENERIC)
            return NO_ENTITY;
    return type;
}

/* A type with methods that other code marked first is in use, unless the setting names part of it.
 */
static void pin_types_in_use(const struct savings *savings, const struct build *build,
                             struct removal *removal)
{
    bool *is_in_use = memory_zeroed(build->entities.count, sizeof *is_in_use);
    entity_id *types = memory_resize(NULL, build->items.count, sizeof *types);
    for (item_id id = 0; id < build->items.count; id++)
        types[id] = plain_type_of(build, id);
    for (item_id id = 0; id < build->items.count; id++)
        if (types[id] != NO_ENTITY && !savings_takes_node(savings, build_item_node(build, id)))
            is_in_use[types[id]] = true;
    for (uint32_t i = 0; i < removal->what.items[AFTER].count; i++)
        if (types[removal->what.items[AFTER].at[i]] != NO_ENTITY)
            is_in_use[types[removal->what.items[AFTER].at[i]]] = false;
    for (item_id id = 0; id < build->items.count; id++)
        if (types[id] != NO_ENTITY && is_in_use[types[id]] &&
            savings_takes_node(savings, build_item_node(build, id)))
            VECTOR_PUSH(removal->pinned, build_item_node(build, id));
    free(is_in_use);
    free(types);
}

void first_mark_narrow(struct savings *savings, const struct build *build,
                       const struct removal *removal)
{
    struct removal narrower = {0};
    removal_merge(&narrower, removal);
    pin_conditions(savings, build->graph, &narrower);
    savings_remove(savings, &narrower, NULL);
    pin_types_in_use(savings, build, &narrower);
    savings_remove(savings, &narrower, NULL);
    removal_free(&narrower);
}
