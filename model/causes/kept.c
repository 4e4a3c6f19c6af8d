#include "model/causes/kept.h"

#include "model/build/inputs.h"
#include "model/build/node_name.h"
#include "model/build/packages.h"
#include "model/causes/kept_rows.h"
#include "model/table/columns.h"
#include "model/table/source.h"

node_id kept_item_node(const struct kept *kept, item_id id)
{
    const struct build *build = kept->keepers->build;
    node_id node = comparison_item_node(kept->rows.table.comparison, AFTER, id);
    return node == NO_NODE || kept->keepers->dominators.of_node[node] == NO_SET ||
                   remainder_of_no_owner(build, build_item(build, id)).heading
               ? NO_NODE
               : node;
}

static row_id heading_row(struct table *table, row_id parent, enum how how, const char *label)
{
    row_id id = cause_rows_add_heading(table, parent, label, how);
    kept_row(table, id)->base.cause.how = how;
    kept_row(table, id)->base.row.kind = KIND_OTHER;
    kept_row(table, id)->holds_steps = true;
    return id;
}

static row_id keeper_row(struct kept *kept, row_id parent, group_id group)
{
    struct table *table = &kept->rows.table;
    const struct keeper *keeper = &kept->keepers->all.at[group];
    const struct cause *cause = &keeper->cause;
    row_id id =
        keeper->kind == KEEPER_LIBRARY
            ? heading_row(table, parent, HOW_OTHER,
                          arena_format(&table->arena, "Several calls into %s", keeper->library))
            : cause_rows_add(table, parent, keeper->key, *cause);
    kept_row(table, id)->keeper = group;
    kept_row(table, id)->holds_steps = keeper->kind != KEEPER_METHOD;
    kept_row(table, id)->base.is_edit = cause->how == HOW_GENERATED;
    return id;
}

static bool is_all_rooted(const struct build *build)
{
    return build->inputs && build->inputs->is_all_rooted;
}

/* What a person would call the library that `owner`, an assembly, a namespace or a top entity, is
 * in: its package, or else its own name. Namespaces go by their first two parts. */
static struct bytes library_name(const struct build *build, entity_id owner)
{
    struct provenance from = packages_provenance(build, owner);
    if (from.origin == ORIGIN_PACKAGE)
        return build->inputs->all.at[from.package].name;
    struct bytes name = entity_text(build_entity(build, owner));
    if (build_entity(build, owner)->kind != KIND_NAMESPACE)
        return name;
    size_t first = bytes_index(name, '.');
    return first == name.size
               ? BYTES("The core library's basic types")
               : bytes_take(name, first + 1 + bytes_index(bytes_skip(name, first + 1), '.'));
}

/* What several of the program's methods need has a row for each library. The core library is in
 * every program, so it has a row for each of its namespaces. */
static row_id row_of_shared(struct kept *kept, entity_id entity)
{
    const struct build *build = kept->keepers->build;
    entity_id owner = build_ancestor(build, entity, KIND_ASSEMBLY);
    entity_id space = build_ancestor(build, entity, KIND_NAMESPACE);
    if (owner != NO_ENTITY && space != NO_ENTITY &&
        bytes_is(entity_text(build_entity(build, owner)), "System.Private.CoreLib"))
        owner = space;
    for (; owner == NO_ENTITY; entity = build_entity(build, entity)->parent)
        owner = build_entity(build, entity)->parent == NO_ENTITY ? entity : NO_ENTITY;
    uint32_t row = map_get(&kept->libraries, hash_join(0, owner));
    if (row != MAP_NONE)
        return (row_id)row;
    struct table *table = &kept->rows.table;
    row_id added = heading_row(table, ROOT_ROW, HOW_OTHER,
                               arena_format(&table->arena, "%.*s, which several methods need",
                                            BYTES_PRINT(library_name(build, owner))));
    map_add(&kept->libraries, hash_join(0, owner), added);
    return added;
}

/* NO_ROW if nothing less than all the program's own code keeps the set. */
static row_id find_row_of_set(struct kept *kept, set_id set)
{
    const struct keepers *keepers = kept->keepers;
    group_id best = keepers_best(keepers, set, KEEPER_ROOT);
    if (best == NO_GROUP)
        return heading_row(&kept->rows.table, ROOT_ROW, HOW_RUNTIME,
                           is_all_rooted(keepers->build) ? "The floor, and what the SDK roots"
                                                         : "The floor: what any program has");
    const struct keeper *keeper = &keepers->all.at[best];
    if (keeper->kind == KEEPER_OWN_CODE)
        return NO_ROW;
    if (keeper->kind == KEEPER_LIBRARY || keeper->kind == KEEPER_ROOT)
        return keeper_row(kept, ROOT_ROW, best);
    if (keeper->kind != KEEPER_METHOD)
        return keeper_row(kept, keeper_row(kept, ROOT_ROW, keeper->method), best);
    row_id method = keeper_row(kept, ROOT_ROW, best);
    group_id library = keepers_best(keepers, set, KEEPER_LIBRARY);
    return keepers->all.at[library].kind == KEEPER_LIBRARY
               ? keeper_row(kept, method, library)
               : heading_row(&kept->rows.table, method, HOW_OTHER,
                             "Its data, and what several of its calls need");
}

static row_id row_of_item(struct kept *kept, item_id id)
{
    struct table *table = &kept->rows.table;
    const struct build *build = kept->keepers->build;
    const struct item *item = build_item(build, id);
    struct cause resource = cause_of_resource(cause_site_of(table, AFTER), id);
    if (resource.how == HOW_RESOURCE) {
        row_id row = cause_rows_add(
            table, ROOT_ROW, identity_exact(build_path_identity(build, item->entity)), resource);
        cause_row(table, row)->item = id;
        return row;
    }
    node_id node = kept_item_node(kept, id);
    if (node == NO_NODE) {
        const char *heading = remainder_of_no_owner(build, item).heading;
        row_id row = heading_row(&kept->rows.table, ROOT_ROW, HOW_OTHER,
                                 heading ? heading : "Items not in the graph");
        table_row(table, row)->flags |= ROW_LAST;
        return row;
    }
    if (kept->keepers->groups.is_pinned[node])
        return keeper_row(kept, ROOT_ROW, keepers_method_of(kept->keepers, node));
    set_id set = kept->keepers->dominators.of_node[node];
    if (kept->of_node[node] != NO_ROW)
        return kept->of_node[node];
    if (kept->of_set[set] == NO_ROW)
        kept->of_set[set] = find_row_of_set(kept, set);
    kept->of_node[node] =
        kept->of_set[set] != NO_ROW ? kept->of_set[set] : row_of_shared(kept, item->entity);
    return kept->of_node[node];
}

static void place_items(struct kept *kept, const uint8_t *buckets)
{
    struct table *table = &kept->rows.table;
    for (uint32_t i = 0; i < table->comparison->pairs.count; i++) {
        item_id item = table->comparison->pairs.at[i].items[AFTER];
        int64_t size = comparison_item_size(table->comparison, AFTER, item);
        if (size == 0 || buckets[i] >= BUCKET_FILTERED)
            continue;
        kept->sizes[item] = size;
        kept->homes[item] = row_of_item(kept, item);
        cause_rows_charge(table, kept->homes[item], table->comparison->pairs.at[i]);
    }
    cause_rows_add_up(table);
    for (row_id id = (row_id)1; id < table->row_count; id++)
        if (kept_row(table, id)->holds_steps)
            table_row(table, id)->inner = LISTED;
}

/* A method shows its calls from the start if no one of them is most of it, and it is a large part
 * of the whole. */
static void open_wide_methods(struct table *table)
{
    enum { LEAST_SHARE = 10 };
    EACH_CHILD(id, table, ROOT_ROW) {
        int64_t size = table_row(table, id)->tally.size[AFTER];
        row_id call = cause_rows_leads_to(table, id);
        if (call != NO_ROW && size > table_row(table, ROOT_ROW)->tally.size[AFTER] / LEAST_SHARE &&
            2 * table_row(table, call)->tally.size[AFTER] < size)
            table_row(table, id)->flags |= ROW_STARTS_OPEN;
    }
}

/* What is a row's own is known only once its children have been made. */
static int64_t self(struct visit visit)
{
    if (!visit.cut)
        table_first_child(visit.table, visit.row);
    return column_number(&column_self, visit);
}

static void remove_row(struct table *table, row_id id, struct removal *removal)
{
    const struct keepers *keepers = ((const struct kept *)table)->keepers;
    const struct kept_row *row = kept_row(table, id);
    uint32_t node_count = keepers->build->graph->node_count;
    if (row->keeper != NO_KEEPER)
        keepers_remove(keepers, row->keeper, removal);
    else if (id != ROOT_ROW && row->base.item != NO_ITEM)
        selection_add_in_all_slices(&removal->what, keepers->build, row->base.item);
    for (uint32_t i = 0; kept_row_is_step(row) && i < row->members.count; i++) {
        uint32_t member = row->members.at[i];
        if (member < node_count)
            selection_add_node(&removal->what, keepers->build, AFTER, (node_id)member);
        else
            VECTOR_PUSH(removal->what.items[AFTER], (item_id)(member - node_count));
    }
}

static void release(struct table *table)
{
    struct kept *kept = (struct kept *)table;
    for (row_id id = 0; id < table->row_count; id++)
        free(kept_row(table, id)->members.at);
    map_free(&kept->rows.rows);
    keepers_free(kept->keepers);
    free(kept->sizes);
    free(kept->homes);
    free(kept->of_set);
    free(kept->of_node);
    map_free(&kept->libraries);
    free(kept->first_children);
    free(kept->next_siblings);
    free(kept->subtree_sizes);
    free(kept->subtree_items);
}

static const struct table_class kept_class = {.table_size = sizeof(struct kept),
                                              .row_size = sizeof(struct kept_row),
                                              .fill = kept_steps_fill,
                                              .name = cause_rows_write_name,
                                              .remark = cause_rows_write_remark,
                                              .select = table_select_removed,
                                              .remove = remove_row,
                                              .use = cause_rows_use,
                                              .release = release};

static void describe(struct table *table)
{
    static const struct column column_own = {.id = "self", .type = COLUMN_BYTES, .number = self};
    const struct build *build = table->comparison->builds[AFTER];
    table->title = arena_format(&table->arena, "What keeps %s", build->name);
    table_row(table, ROOT_ROW)->label = "Total";
    if (is_all_rooted(build))
        VECTOR_PUSH(table->notes, ALL_ROOTED_NOTE);
    table_add_columns(table, (const struct column *[]){
                                 &column_depth, &column_kind, &column_name, &column_leads_to,
                                 &column_size, &column_share, &column_exported_items, &column_own,
                                 &column_how, &column_how_shown, &column_size_bar, NULL});
    table_add_source(table);
    table->order = table->measure = &column_size;
    table->opens_slowly = table->changes_when_read = true;
    if (!build->graph->has_every_edge)
        VECTOR_PUSH(table->notes, "At most: in a first-mark graph, code that several rows need is "
                                  "charged to the first; " FULL_GRAPH_ADVICE ".");
}

struct table *kept_new(const struct comparison *comparison, const char *own,
                       const struct filter *filter, const struct selection *scope,
                       struct progress *progress, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    struct savings *savings = savings_new(comparison, error);
    uint8_t *buckets = savings ? filter_apply(filter, comparison, scope, progress, error) : NULL;
    struct keepers *keepers = buckets ? keepers_new(build, savings, own, error) : NULL;
    if (keepers && !keepers_weigh(keepers, savings, progress, error)) {
        keepers_free(keepers);
        keepers = NULL;
    }
    savings_free(savings);
    struct kept *kept = keepers ? table_new(&kept_class, comparison) : NULL;
    if (kept) {
        kept->keepers = keepers;
        kept->sizes = memory_zeroed(build->items.count, sizeof *kept->sizes);
        kept->homes = memory_none(build->items.count, sizeof *kept->homes);
        kept->of_set = memory_none(keepers->dominators.sets.cells.count, sizeof *kept->of_set);
        kept->of_node = memory_none(build->graph->node_count, sizeof *kept->of_node);
        describe(&kept->rows.table);
        unknowns_tell(&keepers->unknowns, build->graph, &kept->rows.table);
        place_items(kept, buckets);
        open_wide_methods(&kept->rows.table);
    }
    free(buckets);
    return kept ? &kept->rows.table : NULL;
}
