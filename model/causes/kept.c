#include "model/causes/kept.h"

#include "model/causes/kept_rows.h"
#include "model/table/columns.h"
#include "model/table/source.h"

struct placing {
    struct kept *kept;
    struct table *table;
    const struct build *build;
    struct map rows; /* by parent and key */
    struct text name;
};

node_id kept_item_node(const struct kept *kept, item_id id)
{
    const struct build *build = kept->keepers->build;
    node_id node = comparison_item_node(kept->table.comparison, AFTER, id);
    return node == NO_NODE || kept->keepers->dominators.of_node[node] == NO_SET ||
                   remainder_of_no_owner(build, build_item(build, id)).heading
               ? NO_NODE
               : node;
}

/* Finds or adds the row. Its key is that of its name, which is the same in any build. */
static row_id named_row(struct placing *placing, row_id parent, enum how how, group_id keeper)
{
    struct table *table = placing->table;
    uint64_t key = hash_bytes(text_bytes(&placing->name));
    row_id id = (row_id)map_add(&placing->rows, hash_join(hash_join(key, parent), keeper),
                                table->row_count);
    if (id < table->row_count)
        return id;
    table_add_row(table, parent, NO_ROW,
                  how == HOW_OTHER || how == HOW_RUNTIME ? KIND_OTHER : KIND_CAUSE);
    struct kept_row *row = kept_row(table, id);
    row->row.key = key;
    row->row.label = arena_copy(&table->arena, text_bytes(&placing->name)).at;
    row->how = how;
    row->keeper = keeper;
    row->item = NO_ITEM;
    row->holds_steps = true;
    return id;
}

static row_id heading_row(struct placing *placing, row_id parent, enum how how, const char *label)
{
    placing->name.size = 0;
    text_add_string(&placing->name, label);
    return named_row(placing, parent, how, NO_GROUP);
}

static row_id keeper_row(struct placing *placing, row_id parent, group_id group)
{
    static const enum how hows[] = {[KEEPER_METHOD] = HOW_CALL,
                                    [KEEPER_CALL] = HOW_CALL,
                                    [KEEPER_REFLECTION] = HOW_REFLECTION,
                                    [KEEPER_ROOT] = HOW_ROOT};
    const struct keepers *keepers = placing->kept->keepers;
    const struct keeper *keeper = &keepers->all.at[group];
    bool is_named_by_node = keeper->kind == KEEPER_METHOD || keeper->kind == KEEPER_CALL;
    struct phrase sentence = {0};
    placing->name.size = 0;
    if (is_named_by_node)
        node_write_used_name(placing->build, keeper->node, NAME_FULL, &placing->name);
    else if (keeper->kind == KEEPER_LIBRARY)
        text_format(&placing->name, "Several calls into %s", keeper->name);
    else if (keeper->kind == KEEPER_REFLECTION)
        verb_write(keeper->verb, bytes_of(keeper->name), &placing->name);
    else
        keepers_write_sentence(keepers, group, &sentence);
    text_add(&placing->name, text_bytes(&sentence.text));
    phrase_free(&sentence);
    row_id id = named_row(placing, parent, hows[keeper->kind], group);
    struct kept_row *row = kept_row(placing->table, id);
    row->row.node = keeper->node;
    row->row.label = is_named_by_node ? NULL : row->row.label;
    row->row.flags |= is_named_by_node ? 0 : ROW_SENTENCE;
    row->holds_steps = keeper->kind != KEEPER_METHOD;
    return id;
}

static row_id find_row_of_set(struct placing *placing, set_id set)
{
    const struct keepers *keepers = placing->kept->keepers;
    group_id best = keepers_best(keepers, set, KEEPER_ROOT);
    if (best == NO_GROUP)
        return heading_row(placing, ROOT_ROW, HOW_RUNTIME, "The floor: what any program has");
    const struct keeper *keeper = &keepers->all.at[best];
    if (keeper->kind == KEEPER_OWN_CODE)
        return heading_row(placing, ROOT_ROW, HOW_OTHER, "What several methods need");
    if (keeper->kind == KEEPER_LIBRARY || keeper->kind == KEEPER_ROOT)
        return keeper_row(placing, ROOT_ROW, best);
    if (keeper->kind != KEEPER_METHOD)
        return keeper_row(placing, keeper_row(placing, ROOT_ROW, keeper->method), best);
    row_id method = keeper_row(placing, ROOT_ROW, best);
    group_id library = keepers_best(keepers, set, KEEPER_LIBRARY);
    return keepers->all.at[library].kind == KEEPER_LIBRARY
               ? keeper_row(placing, method, library)
               : heading_row(placing, method, HOW_OTHER,
                             "Its data, and what several of its calls need");
}

static row_id row_of_item(struct placing *placing, item_id id)
{
    struct kept *kept = placing->kept;
    const struct item *item = build_item(placing->build, id);
    entity_id assembly = item->role == ROLE_RESOURCE
                             ? build_ancestor(placing->build, item->entity, KIND_ASSEMBLY)
                             : NO_ENTITY;
    struct bytes home =
        assembly == NO_ENTITY ? BYTES("") : entity_text(build_entity(placing->build, assembly));
    if (home.size && resource_is_cause(placing->build, home)) {
        placing->name.size = 0;
        text_format(&placing->name, "%.*s in %.*s",
                    BYTES_PRINT(entity_text(build_entity(placing->build, item->entity))),
                    BYTES_PRINT(home));
        row_id row = named_row(placing, ROOT_ROW, HOW_RESOURCE, NO_GROUP);
        kept_row(placing->table, row)->item = id;
        kept_row(placing->table, row)->holds_steps = false;
        return row;
    }
    node_id node = kept_item_node(kept, id);
    if (node == NO_NODE) {
        const char *heading = remainder_of_no_owner(placing->build, item).heading;
        row_id row =
            heading_row(placing, ROOT_ROW, HOW_OTHER, heading ? heading : "Items not in the graph");
        table_row(placing->table, row)->flags |= ROW_LAST;
        return row;
    }
    if (kept->keepers->groups.is_pinned[node])
        return keeper_row(placing, ROOT_ROW, keepers_method_of(kept->keepers, node));
    set_id set = kept->keepers->dominators.of_node[node];
    if (kept->of_set[set] == NO_ROW)
        kept->of_set[set] = find_row_of_set(placing, set);
    return kept->of_set[set];
}

static void place_items(struct kept *kept, const uint8_t *buckets)
{
    struct table *table = &kept->table;
    struct placing placing = {.kept = kept, .table = table, .build = kept->keepers->build};
    for (uint32_t i = 0; i < table->comparison->pairs.count; i++) {
        item_id item = table->comparison->pairs.at[i].items[AFTER];
        int64_t size = comparison_item_size(table->comparison, AFTER, item);
        if (size == 0 || buckets[i] >= BUCKET_FILTERED)
            continue;
        kept->sizes[item] = size;
        kept->homes[item] = row_of_item(&placing, item);
        struct row *row = table_row(table, kept->homes[item]);
        row->tally.size[AFTER] = row->self[AFTER] += size;
        row->tally.items += !(build_item(placing.build, item)->flags & ITEM_PART);
    }
    for (row_id id = (row_id)(table->row_count - 1); id > ROOT_ROW; id--) {
        struct row *row = table_row(table, id);
        row->inner = kept_row(table, id)->holds_steps ? LISTED : row->inner;
        table_row(table, row->parent)->inner = LISTED;
        tally_add(&table_row(table, row->parent)->tally, &row->tally);
    }
    map_free(&placing.rows);
    text_free(&placing.name);
}

static bool is_method(const struct table *table, row_id id)
{
    const struct kept *kept = (const struct kept *)table;
    group_id keeper = id == ROOT_ROW ? NO_GROUP : kept_row(table, id)->keeper;
    return keeper != NO_GROUP && kept->keepers->all.at[keeper].kind == KEEPER_METHOD;
}

/* A method shows its calls from the start if no one of them is most of it, and it is a large part
 * of the whole. */
static void open_wide_methods(struct table *table)
{
    enum { LEAST_SHARE = 10 };
    EACH_CHILD(id, table, ROOT_ROW) {
        int64_t size = table_row(table, id)->tally.size[AFTER];
        row_id call = is_method(table, id) ? table_largest_child(table, id, 1, true) : NO_ROW;
        if (call != NO_ROW && size > table_row(table, ROOT_ROW)->tally.size[AFTER] / LEAST_SHARE &&
            2 * table_row(table, call)->tally.size[AFTER] < size)
            table_row(table, id)->flags |= ROW_STARTS_OPEN;
    }
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct build *build = row_build(table, id);
    const struct row *row = table_row(table, id);
    if (row->node == NO_NODE)
        name_write(build, row->entity, form == NAME_LABEL ? NAME_SHORT : form, text);
    else if (is_method(table, id))
        node_write_source_name(build, row->node, form, text);
    else
        node_write_used_name(build, row->node, form, text);
}

static row_id largest_call(struct table *table, row_id id)
{
    return is_method(table, id) ? table_largest_child(table, id, 1, true) : NO_ROW;
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    row_id call = largest_call(table, id);
    if (call != NO_ROW) {
        text_add_string(text, REMARK_ARROW " ");
        table_write_name(table, call, NAME_SHORT, text);
    }
}

static void write_leads_to(struct visit visit, struct text *text)
{
    row_id call = largest_call(visit.table, visit.row);
    if (call != NO_ROW)
        table_write_name(visit.table, call, NAME_FULL, text);
}

/* What is a row's own is known only once its children have been made. */
static int64_t self(struct visit visit)
{
    if (!visit.cut)
        table_first_child(visit.table, visit.row);
    return column_number(&column_self, visit);
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    const struct keepers *keepers = ((const struct kept *)table)->keepers;
    const struct kept_row *row = kept_row(table, id);
    uint32_t node_count = keepers->build->graph->node_count;
    if (id != ROOT_ROW && row->keeper != NO_GROUP)
        keepers_select(keepers, row->keeper, selection);
    else if (id != ROOT_ROW && row->item != NO_ITEM)
        VECTOR_PUSH(selection->items[AFTER], row->item);
    for (uint32_t i = 0; row->keeper == NO_GROUP && !row->row.label && i < row->members.count;
         i++) {
        uint32_t member = row->members.at[i];
        if (member < node_count)
            selection_add_node(selection, keepers->build, AFTER, (node_id)member);
        else
            VECTOR_PUSH(selection->items[AFTER], (item_id)(member - node_count));
    }
}

static struct row_use use_of(struct table *table, row_id id)
{
    row_id call = largest_call(table, id);
    group_id keeper = kept_row(table, call == NO_ROW ? id : call)->keeper;
    return keeper == NO_GROUP ? (struct row_use){.side = AFTER,
                                                 .method = table_row(table, id)->node,
                                                 .used = NO_NODE}
                              : keepers_use(((const struct kept *)table)->keepers, keeper);
}

static void release(struct table *table)
{
    struct kept *kept = (struct kept *)table;
    for (row_id id = 0; id < table->row_count; id++)
        free(kept_row(table, id)->members.at);
    keepers_free(kept->keepers);
    free(kept->sizes);
    free(kept->homes);
    free(kept->of_set);
    free(kept->first_children);
    free(kept->next_siblings);
    free(kept->subtree_sizes);
    free(kept->subtree_items);
}

static const struct table_class kept_class = {.table_size = sizeof(struct kept),
                                              .row_size = sizeof(struct kept_row),
                                              .fill = kept_steps_fill,
                                              .name = write_name,
                                              .remark = write_remark,
                                              .select = select_row,
                                              .use = use_of,
                                              .release = release};

static void describe(struct table *table)
{
    static const struct column column_leads_to = {
        .id = "leads_to", .type = COLUMN_TEXT, .text = write_leads_to};
    static const struct column column_own = {.id = "self", .type = COLUMN_BYTES, .number = self};
    const struct build *build = table->comparison->builds[AFTER];
    table->title = arena_format(&table->arena, "What keeps %s", build->name);
    table_row(table, ROOT_ROW)->label = "Total";
    table_add_columns(table, (const struct column *[]){
                                 &column_depth, &column_kind, &column_name, &column_leads_to,
                                 &column_size, &column_share, &column_exported_items, &column_own,
                                 &column_how, &column_how_shown, &column_size_bar, NULL});
    table_add_source(table);
    table->order = table->measure = &column_size;
    table->opens_slowly = table->changes_when_read = true;
    if (!build->graph->full)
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
        describe(&kept->table);
        place_items(kept, buckets);
        open_wide_methods(&kept->table);
    }
    free(buckets);
    return kept ? &kept->table : NULL;
}
