#include "model/causes/causes.h"

#include "model/base/units.h"
#include "model/build/node_name.h"
#include "model/causes/change_sorting.h"
#include "model/causes/file_causes.h"
#include "model/compare/node_match.h"
#include "model/graph/node_rows.h"
#include "model/table/columns.h"
#include "model/table/source.h"

static struct remainder remainder_of(struct change_sorting *sorting, struct pair pair,
                                     enum change change)
{
    const struct comparison *comparison = sorting->table->comparison;
    enum side side = pair_side(pair);
    const struct build *build = comparison->builds[side];
    const struct item *item = comparison_item(comparison, pair);
    if (item_is_in_other_slice(build, pair.items[side]) &&
        !comparison->builds[other_side(side)]->slices.other_name)
        return (struct remainder){.heading = "A slice for another processor", .is_no_ones = true};
    struct remainder remainder = remainder_of_no_owner(build, item);
    if (remainder.heading)
        return remainder;
    node_id node = comparison_item_node(comparison, side, pair.items[side]);
    struct trace_evidence *evidence = &sorting->evidence;
    bool is_traceable =
        node != NO_NODE && change != CHANGE_RESIZED && node_is_unshared(comparison, side, node);
    if (node != NO_NODE && !is_traceable &&
        (change != CHANGE_RESIZED || evidence->edits->sides[side].declarations)) {
        struct edit edit = edits_of_node(evidence->edits, &evidence->own, side, node);
        is_traceable = edit.kind > EDIT_NONE &&
                       (change != CHANGE_RESIZED || edit.declaration != NO_DECLARATION);
    }
    remainder.heading = is_traceable                  ? NULL
                        : item->role == ROLE_RESOURCE ? "Resources"
                        : change == CHANGE_RESIZED    ? "Resized items"
                        : node == NO_NODE             ? "Items not in the graph"
                                          : "Inlined, folded or left out in one build only";
    return remainder;
}

/* Whether only the executable has it at another size. */
static bool has_same_record(const struct comparison *comparison, struct pair pair)
{
    if (pair.items[BEFORE] == NO_ITEM || pair.items[AFTER] == NO_ITEM)
        return false;
    const struct item *new = build_item(comparison->builds[AFTER], pair.items[AFTER]);
    return new->role == ROLE_METADATA ||
           (new->role == ROLE_METHOD &&new->size ==
            build_item(comparison->builds[BEFORE], pair.items[BEFORE])->size);
}

static struct changed_code describe_pair(struct change_sorting *sorting, struct pair pair)
{
    const struct comparison *comparison = sorting->table->comparison;
    const struct build *build = comparison->builds[pair_side(pair)];
    const struct item *item = comparison_item(comparison, pair);
    entity_id home =
        build_ancestor(build, item->entity, item->role == ROLE_NATIVE ? KIND_GROUP : KIND_ASSEMBLY);
    entity_id type = build_ancestor(build, item->entity, KIND_TYPE);
    type = type == NO_ENTITY ? build_ancestor(build, item->entity, KIND_BLOB) : type;
    sorting->name.size = 0;
    if (type != NO_ENTITY && sorting->evidence.changes.all.count &&
        VECTOR_LAST(sorting->evidence.changes.all).input.kind == INPUT_SETTING)
        name_write(build, type, NAME_FULL, &sorting->name);
    return (struct changed_code){
        .assembly = home == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, home)),
        .name = text_bytes(&sorting->name),
        .has_same_code = has_same_record(comparison, pair)};
}

void causes_add_item(struct table *table, row_id parent, struct pair pair)
{
    enum side side = pair_side(pair);
    const struct build *build = table->comparison->builds[side];
    const struct item *part = build_item(build, pair.items[side]);
    item_id item = part->layer == LAYER_LOGS ? part->whole : pair.items[side];
    entity_id entity = build_item(build, item)->entity;
    /* Only a resource is a top row by itself. */
    row_id id =
        cause_rows_add_step(table, parent, identity_exact(build_path_identity(build, entity)),
                            parent == ROOT_ROW ? cause_of_resource(cause_site_of(table, side), item)
                                               : cause_new(HOW_OTHER, side));
    struct cause_row *row = cause_row(table, id);
    row->row.side = side;
    row->row.entity = entity;
    row->item = item;
    row->is_logged |= (build_item(build, item)->flags & ITEM_LOGGED) != 0;
    cause_rows_charge(table, id, pair);
}

static void add_untraced(struct change_sorting *sorting, struct pair pair,
                         struct remainder remainder)
{
    struct table *table = sorting->table;
    enum side side = pair_side(pair);
    struct cause resource = cause_of_resource(cause_site_of(table, side), pair.items[side]);
    if (resource.how == HOW_RESOURCE && !remainder.is_no_ones &&
        input_changes_package(&sorting->evidence.changes, bytes_of(resource.place)) == NO_CHANGE) {
        causes_add_item(table, ROOT_ROW, pair);
        return;
    }
    bool is_inputs = !remainder.is_no_ones && sorting->evidence.changes.all.count;
    row_id parent = is_inputs ? input_rows_find(sorting, describe_pair(sorting, pair)) : ROOT_ROW;
    causes_add_item(table, cause_rows_add_remainder(table, parent, remainder.heading), pair);
}

/* The row of the changed package that a bundle ships a pair for, or ROOT_ROW. That is all of the
 * package's files where nothing is trimmed, and otherwise what no edge explains. */
static row_id package_row(struct change_sorting *sorting, struct pair pair,
                          struct remainder remainder)
{
    const struct input_changes *changes = &sorting->evidence.changes;
    const struct build *build = sorting->table->comparison->builds[pair_side(pair)];
    bool is_whole = build->graph && graph_can(build->graph, GRAPH_IS_UNTRIMMED);
    uint32_t change =
        build->traits & BUILD_BUNDLE && changes->all.count && (is_whole || remainder.heading)
            ? input_changes_entity(changes, build,
                                   comparison_item(sorting->table->comparison, pair)->entity)
            : NO_CHANGE;
    if (change == NO_CHANGE)
        return ROOT_ROW;
    row_id package =
        cause_rows_add_heading(sorting->table, ROOT_ROW, changes->all.at[change].text, HOW_PACKAGE);
    enum change kind = comparison_change(sorting->table->comparison, pair);
    return cause_rows_add_remainder(sorting->table, package,
                                    kind == CHANGE_RESIZED     ? "Resized items"
                                    : pair_side(pair) == AFTER ? "Added items"
                                                               : "Removed items");
}

/* `wider` is what the filter gives without its `include`, or NULL if that is the same. */
static void sort_pairs(struct change_sorting *sorting, const uint8_t *buckets, const uint8_t *wider)
{
    const struct comparison *comparison = sorting->table->comparison;
    struct file_causes files = file_causes_find(comparison->builds);
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        enum change change = comparison_change(comparison, pair);
        if (change == CHANGE_NONE || (wider ? wider : buckets)[i] >= BUCKET_FILTERED)
            continue;
        struct traceable traceable = {.pair = pair, .is_filtered = buckets[i] >= BUCKET_FILTERED};
        if (!traceable.is_filtered && file_causes_charge(&files, sorting->table, pair))
            continue;
        struct remainder remainder = remainder_of(sorting, pair, change);
        row_id package = traceable.is_filtered ? ROOT_ROW : package_row(sorting, pair, remainder);
        if (package != ROOT_ROW)
            causes_add_item(sorting->table, package, pair);
        else if (!remainder.heading)
            VECTOR_PUSH(sorting->traceable[pair_side(pair)], traceable);
        else if (!traceable.is_filtered)
            add_untraced(sorting, pair, remainder);
    }
    file_causes_free(&files);
}

bool causes_is_call(const struct table *causes, row_id row)
{
    return cause_row(causes, row)->cause.how == HOW_CALL;
}

row_id causes_largest(struct table *causes)
{
    return table_largest_child(
        causes, ROOT_ROW, tally_change(&table_row(causes, ROOT_ROW)->tally) < 0 ? -1 : 1, true);
}

/* An upgrade or a setting shows what is in it, unless that would push another cause out of view. */
static void open_lone_input(struct table *causes)
{
    enum { DWARFED = 10 };
    row_id largest = causes_largest(causes);
    if (largest == NO_ROW || !cause_rows_is_input(causes, largest))
        return;
    int64_t least = magnitude(tally_change(&table_row(causes, largest)->tally)) / DWARFED;
    EACH_CHILD(id, causes, ROOT_ROW) {
        const struct row *row = table_row(causes, id);
        if (id != largest && row->kind == KIND_CAUSE &&
            magnitude(tally_change(&row->tally)) > least)
            return;
    }
    table_row(causes, largest)->flags |= ROW_STARTS_OPEN;
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    const struct row *row = table_row(table, id);
    node_rows_select(table, id, selection);
    if (row->entity != NO_ENTITY && row->node == NO_NODE)
        VECTOR_PUSH(selection->items[row->side], cause_row(table, id)->item);
}

/* A cause stays, and loses only its edges to what the baseline lacks. */
static void remove_row(struct table *table, row_id id, struct removal *removal)
{
    const struct causes *causes = (const struct causes *)table;
    select_row(table, id, &removal->what);
    for (uint32_t i = 0; i < causes->frontier.count; i++)
        if (causes->frontier.at[i].cause == id)
            VECTOR_PUSH(removal->frontier, causes->frontier.at[i].node);
}

/* Where a method has several uses of something, the one that has changed is the cause. */
static struct row_use use_of(struct table *table, row_id id)
{
    struct row_use use = cause_rows_use(table, id);
    use.likely = &((const struct causes *)table)->edits.sides[use.side].lines;
    return use;
}

static void release(struct table *table)
{
    map_free(&((struct causes *)table)->rows.rows);
    free(((struct causes *)table)->frontier.at);
    edits_free(&((struct causes *)table)->edits);
}

void causes_write_steps(struct table *causes, row_id row, const char *arrow, uint32_t most,
                        struct text *text)
{
    while (most > 0 && (row = cause_rows_leads_to(causes, row)) != NO_ROW) {
        if (cause_row(causes, row)->is_generated)
            break;
        if (cause_row(causes, row)->is_shared)
            continue;
        text_add_string(text, arrow);
        table_write_name(causes, row, NAME_SHORT, text);
        most--;
    }
}

static void write_chain(struct visit visit, struct text *text)
{
    enum { STEPS = 6 };
    row_id row = visit_row(visit)->kind == KIND_CAUSE && visit.depth == 1
                     ? cause_rows_leads_to(visit.table, visit.row)
                     : NO_ROW;
    if (row == NO_ROW || cause_rows_leads_to(visit.table, row) == NO_ROW ||
        (!visit.cut && cause_rows_is_input(visit.table, visit.row)))
        return;
    bool is_call = causes_is_call(visit.table, visit.row);
    table_write_name(visit.table, is_call ? visit.row : row, NAME_SHORT, text);
    causes_write_steps(visit.table, is_call ? visit.row : row, " " REMARK_ARROW " ", STEPS, text);
}

void causes_add_chain_column(struct table *causes)
{
    table_add_column(causes, (struct column){.id = "detail",
                                             .title = "chain",
                                             .type = COLUMN_TEXT,
                                             .text = write_chain,
                                             .position = 100});
}

static const struct table_class causes_class = {.table_size = sizeof(struct causes),
                                                .row_size = sizeof(struct cause_row),
                                                .name = cause_rows_write_name,
                                                .remark = cause_rows_write_remark,
                                                .select = select_row,
                                                .remove = remove_row,
                                                .use = use_of,
                                                .sentence = cause_rows_write_sentence,
                                                .release = release};

static void add_notes(struct table *table)
{
    EACH_SIDE(side) {
        const struct build *build = table->comparison->builds[side];
        if (!build->graph)
            VECTOR_PUSH(table->notes,
                        arena_format(&table->arena,
                                     "%s has no usable graph, so what only it has is not "
                                     "traced, and a cause may be a step too high.",
                                     build->name));
    }
    const struct graph *graph = table->comparison->builds[AFTER]->graph;
    if (graph && graph->producer->note_on_causes)
        VECTOR_PUSH(table->notes, graph->producer->note_on_causes);
    if (graph && !((const struct causes *)table)->edits.sides[AFTER].declarations)
        VECTOR_PUSH(table->notes,
                    "Without both builds' PDBs, a cause may be generated or unchanged code.");
    if (graph && !graph->has_every_edge)
        VECTOR_PUSH(table->notes,
                    "First-mark graph: code that several causes need is charged to the first.");
}

struct table *causes_new(const struct comparison *comparison, const char *own,
                         const struct filter *filter, const struct selection *scope,
                         struct progress *progress, struct error *error)
{
    struct change_sorting sorting = {0};
    uint8_t *buckets = filter_apply(filter, comparison, scope, progress, error);
    if (!buckets || !own_code_init(&sorting.evidence.own, own, error)) {
        free(buckets);
        return NULL;
    }
    struct filter unnamed = *filter;
    unnamed.include = NULL;
    sorting.named = filter->include ? pattern_new(filter->include, error) : NULL;
    uint8_t *wider =
        sorting.named ? filter_apply(&unnamed, comparison, scope, progress, error) : NULL;
    struct table *table = sorting.table = table_new(&causes_class, comparison);
    table->title = "Causes of the change";
    table->changes_when_read = true;
    struct bytes whole = scope ? text_bytes(&scope->name) : BYTES("Total");
    table_row(table, ROOT_ROW)->label = arena_format(&table->arena, "%.*s%s", BYTES_PRINT(whole),
                                                     filter_narrows(filter) ? ", as filtered" : "");
    table_add_columns(table, (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                       &column_leads_to, &column_delta, NULL});
    /* On a narrow screen, the bar says more than the count. */
    struct column items = column_items;
    items.priority = column_delta_bar.priority + 1;
    table_add_column(table, items);
    table_add_columns(table, (const struct column *[]){&column_self_delta, &column_how,
                                                       &column_how_shown, &column_delta_bar, NULL});
    table_add_source(table);
    table->order = table->measure = &column_delta;
    sorting.evidence.changes = input_changes_find(comparison);
    sorting.evidence.edits = &((struct causes *)table)->edits;
    *sorting.evidence.edits = edits_find(comparison, &sorting.evidence.own,
                                         input_changes_have_upgrade(&sorting.evidence.changes));
    row_id smaller = cause_rows_add_remainder(table, ROOT_ROW, "Smaller causes");
    sort_pairs(&sorting, buckets, wider);
    free(buckets);
    free(wider);
    traced_rows_add(&sorting, AFTER);
    traced_rows_add(&sorting, BEFORE);
    top_rows_choose(table, smaller);
    cause_rows_add_up(table);
    traced_rows_name_roots(table);
    input_rows_mark_shares(table);
    open_lone_input(table);
    add_notes(table);
    if (!pattern_check(sorting.evidence.own.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&sorting.evidence.own);
    input_changes_free(&sorting.evidence.changes);
    text_free(&sorting.name);
    pattern_free(sorting.named);
    EACH_SIDE(side)
        free(sorting.traceable[side].at);
    return table;
}
