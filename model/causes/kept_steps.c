/* The rows below a call or a heading: the methods and types that it keeps, each under the last of
 * those that it cannot be reached without. */
#include "model/build/node_name.h"
#include "model/causes/kept_rows.h"

struct growing {
    struct kept *kept;
    const struct build *build;
    struct groups groups;
    struct dominators dominators;
    VECTOR(node_id) nodes; /* by group */
};

/* Each method and type that has bytes is a group by itself. */
static void add_groups(struct growing *growing)
{
    const struct kept *kept = growing->kept;
    const struct groups *keepers = &kept->keepers->groups;
    struct groups *groups = &growing->groups;
    memcpy(groups->is_pinned, keepers->is_pinned, keepers->graph->node_count * sizeof(bool));
    for (item_id id = 0; id < growing->build->items.count; id++) {
        enum role role = build_item(growing->build, id)->role;
        node_id node = kept->sizes[id] && (role == ROLE_METHOD || role == ROLE_TYPE)
                           ? kept_item_node(kept, id)
                           : NO_NODE;
        if (node != NO_NODE && !groups->is_pinned[node] &&
            groups->first_memberships[node] == UINT32_MAX &&
            graph_role(groups->graph, node) <= NODE_TYPE &&
            !graph_node_is(groups->graph, node, NODE_IS_PLUMBING)) {
            groups_add_node(groups, groups_add(groups, NO_GROUP), node);
            VECTOR_PUSH(growing->nodes, node);
        }
    }
}

/* Hangs a member from the last of `set` that is in the same row, or else from that row. */
static void attach(struct growing *growing, uint32_t member, set_id set, row_id home)
{
    struct kept *kept = growing->kept;
    const struct dominators *dominators = &growing->dominators;
    for (; set != EMPTY_SET; set = sets_cell(&dominators->sets, set)->tail) {
        node_id above =
            growing->nodes.at[dominators->ranked.at[sets_cell(&dominators->sets, set)->highest]];
        if (above != member && kept->of_node[above] == home) {
            kept->next_siblings[member] = kept->first_children[above];
            kept->first_children[above] = member;
            kept->subtree_sizes[above] += kept->subtree_sizes[member];
            kept->subtree_items[above] += kept->subtree_items[member];
            return;
        }
    }
    VECTOR_PUSH(kept_row(&kept->rows.table, home)->members, member);
}

static void attach_all(struct growing *growing)
{
    struct kept *kept = growing->kept;
    const struct dominators *dominators = &growing->dominators;
    uint32_t node_count = growing->build->graph->node_count;
    size_t count = (size_t)node_count + growing->build->items.count;
    kept->first_children = memory_none(node_count, sizeof *kept->first_children);
    kept->next_siblings = memory_resize(NULL, count, sizeof *kept->next_siblings);
    kept->subtree_sizes = memory_zeroed(count, sizeof *kept->subtree_sizes);
    kept->subtree_items = memory_zeroed(count, sizeof *kept->subtree_items);
    for (item_id id = 0; id < growing->build->items.count; id++) {
        if (kept->sizes[id] == 0 || !kept_row(&kept->rows.table, kept->homes[id])->holds_steps)
            continue;
        node_id node = kept_item_node(kept, id);
        kept->subtree_sizes[node_count + id] = kept->sizes[id];
        kept->subtree_items[node_count + id] = !(build_item(growing->build, id)->flags & ITEM_PART);
        attach(growing, node_count + id, node == NO_NODE ? EMPTY_SET : dominators->of_node[node],
               kept->homes[id]);
    }
    for (uint32_t rank = dominators->ranked.count - 1; rank > 0; rank--) {
        node_id node = growing->nodes.at[dominators->ranked.at[rank]];
        if (kept->subtree_sizes[node])
            attach(growing, node, dominators->of_node[node], kept->of_node[node]);
    }
}

static bool grow_tree(struct kept *kept)
{
    struct error error = {{0}};
    struct growing growing = {.kept = kept,
                              .build = kept->keepers->build,
                              .groups = groups_new(kept->keepers->build->graph)};
    add_groups(&growing);
    bool found =
        dominators_find(&growing.dominators, &growing.groups, kept->rows.table.progress, &error);
    if (found)
        attach_all(&growing);
    else if (error.message[0])
        VECTOR_PUSH(kept->rows.table.notes,
                    arena_format(&kept->rows.table.arena, "No steps: %s.", error.message));
    kept->has_tried_tree = found || error.message[0];
    dominators_free(&growing.dominators);
    groups_free(&growing.groups);
    free(growing.nodes.at);
    return found;
}

struct filling {
    struct kept *kept;
    row_id row;
    VECTOR(uint32_t) waiting;
};

static void add_to_child(struct filling *filling, uint64_t key, uint32_t member, entity_id entity)
{
    struct kept *kept = filling->kept;
    struct table *table = &kept->rows.table;
    struct cause step = cause_new(HOW_OTHER, AFTER);
    step.to = entity == NO_ENTITY ? (node_id)member : NO_NODE;
    struct kept_row *child = kept_row(table, cause_rows_add_step(table, filling->row, key, step));
    child->base.row.entity = entity;
    child->holds_steps = entity == NO_ENTITY;
    VECTOR_PUSH(child->members, member);
    child->base.row.tally.size[AFTER] = child->base.row.self[AFTER] += kept->subtree_sizes[member];
    child->base.row.tally.items += kept->subtree_items[member];
    table_row(table, filling->row)->self[AFTER] -= kept->subtree_sizes[member];
}

/* A native library is one row. Other items have rows where no method or type stands for them. */
static entity_id entity_to_show(const struct kept *kept, item_id id)
{
    const struct build *build = kept->keepers->build;
    const struct item *item = build_item(build, id);
    if (item->role == ROLE_NATIVE)
        return build_ancestor(build, item->entity, KIND_GROUP);
    return item->role == ROLE_RESOURCE || kept_item_node(kept, id) == NO_NODE ? item->entity
                                                                              : NO_ENTITY;
}

static void wait_for_children(struct filling *filling, uint32_t node)
{
    for (uint32_t child = filling->kept->first_children[node]; child != NO_MEMBER;
         child = filling->kept->next_siblings[child])
        VECTOR_PUSH(filling->waiting, child);
}

/* A step with its row's own name, such as another overload, is part of that row, and so is the type
 * that stands for a module. With `only_looks`, it adds nothing and says whether there is anything
 * to add. */
static bool take_members(struct filling *filling, bool only_looks)
{
    struct kept *kept = filling->kept;
    const struct build *build = kept->keepers->build;
    const struct kept_row *row = kept_row(&kept->rows.table, filling->row);
    uint64_t own_key = row->base.row.key;
    bool is_step = kept_row_is_step(row);
    filling->waiting.count = 0;
    for (uint32_t i = 0; i < row->members.count; i++) {
        if (is_step)
            wait_for_children(filling, row->members.at[i]);
        else
            VECTOR_PUSH(filling->waiting, row->members.at[i]);
    }
    while (filling->waiting.count) {
        uint32_t member = filling->waiting.at[--filling->waiting.count];
        bool is_node = member < build->graph->node_count;
        entity_id entity = is_node
                               ? NO_ENTITY
                               : entity_to_show(kept, (item_id)(member - build->graph->node_count));
        if (!is_node && entity == NO_ENTITY)
            continue;
        uint64_t key = is_node ? node_keys(build, (node_id)member).used
                               : identity_exact(build_path_identity(build, entity));
        if (is_node &&
            (key == own_key || graph_node_is(build->graph, (node_id)member, NODE_IS_MODULE)))
            wait_for_children(filling, member);
        else if (only_looks)
            return true;
        else
            add_to_child(filling, key, member, entity);
    }
    return false;
}

void kept_steps_fill(struct table *table, row_id row)
{
    struct kept *kept = (struct kept *)table;
    if (!kept_row(table, row)->holds_steps || (!kept->has_tried_tree && !grow_tree(kept)) ||
        !kept->first_children || progress_cancelled(table->progress))
        return;
    struct filling filling = {.kept = kept, .row = row};
    row_id first = (row_id)table->row_count;
    take_members(&filling, false);
    for (filling.row = first; filling.row < table->row_count; filling.row++)
        if (kept_row(table, filling.row)->holds_steps && take_members(&filling, true))
            table_row(table, filling.row)->inner = LISTED;
    free(filling.waiting.at);
}
