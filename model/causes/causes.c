#include "model/causes/causes.h"

#include "model/base/units.h"
#include "model/causes/making.h"
#include "model/compare/node_match.h"
#include "model/graph/node_rows.h"
#include "model/table/columns.h"
#include "model/table/source.h"

static struct remainder remainder_of(struct making *making, struct pair pair, enum change change)
{
    const struct comparison *comparison = making->table->comparison;
    enum side side = pair_side(pair);
    const struct build *build = comparison->builds[side];
    const struct item *item = comparison_item(comparison, pair);
    struct remainder remainder = remainder_of_no_owner(build, item);
    if (remainder.heading)
        return remainder;
    node_id node = comparison_item_node(comparison, side, pair.items[side]);
    bool is_traceable =
        change != CHANGE_RESIZED && node != NO_NODE &&
        (node_is_unshared(comparison, side, node) || own_code_has(&making->own, build, node));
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

static struct changed_code describe_pair(struct making *making, struct pair pair)
{
    const struct comparison *comparison = making->table->comparison;
    const struct build *build = comparison->builds[pair_side(pair)];
    const struct item *item = comparison_item(comparison, pair);
    entity_id home =
        build_ancestor(build, item->entity, item->role == ROLE_NATIVE ? KIND_GROUP : KIND_ASSEMBLY);
    entity_id type =
        build_ancestor(build, item->entity, item->role == ROLE_BLOB ? KIND_BLOB : KIND_TYPE);
    making->name.size = 0;
    if (type != NO_ENTITY && making->changes.all.count &&
        VECTOR_LAST(making->changes.all).input.kind == INPUT_SETTING)
        name_write(build, type, NAME_FULL, &making->name);
    return (struct changed_code){
        .assembly = home == NO_ENTITY ? BYTES("") : entity_text(build_entity(build, home)),
        .name = text_bytes(&making->name),
        .has_same_code = has_same_record(comparison, pair)};
}

static void add_resource(struct making *making, struct pair pair, const char *heading)
{
    struct changed_code code = describe_pair(making, pair);
    bool is_cause =
        resource_is_cause(making->table->comparison->builds[pair_side(pair)], code.assembly) &&
        input_changes_package(&making->changes, code.assembly) == NO_CHANGE;
    making_add_item(making,
                    is_cause ? ROOT_ROW
                             : making_remainder(making, input_rows_find(making, code), heading),
                    pair);
}

static void add_untraced(struct making *making, struct pair pair, struct remainder remainder)
{
    if (comparison_item(making->table->comparison, pair)->role == ROLE_RESOURCE) {
        add_resource(making, pair, remainder.heading);
        return;
    }
    bool is_inputs = !remainder.is_no_ones && making->changes.all.count;
    row_id parent = is_inputs ? input_rows_find(making, describe_pair(making, pair)) : ROOT_ROW;
    making_add_item(making, making_remainder(making, parent, remainder.heading), pair);
}

static void sort_pairs(struct making *making, const uint8_t *buckets)
{
    const struct comparison *comparison = making->table->comparison;
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        enum change change = comparison_change(comparison, pair);
        if (change == CHANGE_NONE || buckets[i] >= BUCKET_FILTERED)
            continue;
        struct remainder remainder = remainder_of(making, pair, change);
        if (remainder.heading)
            add_untraced(making, pair, remainder);
        else
            VECTOR_PUSH(making->unpaired[pair_side(pair)], pair);
    }
}

static bool is_input(const struct table *causes, row_id row)
{
    return table_row(causes, row)->parent == ROOT_ROW && cause_row(causes, row)->how >= HOW_SETTING;
}

/* Children have higher ids than their parents. */
static void add_up(struct table *table)
{
    for (row_id id = (row_id)(table->row_count - 1); id > ROOT_ROW; id--) {
        struct row *row = table_row(table, id);
        struct row *parent = table_row(table, row->parent);
        if (cause_row(table, id)->is_logged)
            row->tally.items = tally_change(&row->tally) != 0;
        row->flags |= cause_row(table, id)->subject || is_input(table, id) ? ROW_SENTENCE : 0;
        bool has_bytes = row->tally.size[BEFORE] || row->tally.size[AFTER];
        row->visibility = !has_bytes                  ? ABSENT
                          : tally_change(&row->tally) ? LISTED
                                                      : UNLISTED_UNCHANGED;
        if (row->visibility < parent->inner)
            parent->inner = row->visibility;
        tally_add(&parent->tally, &row->tally);
    }
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct row *row = table_row(table, id);
    if (cause_row(table, id)->subject) {
        struct phrase claim = {0};
        causes_write_claim(table, id, &claim);
        text_add(text, text_bytes(&claim.text));
        phrase_free(&claim);
    } else if (row->node == NO_NODE) {
        name_write(row_build(table, id), row->entity, form == NAME_LABEL ? NAME_SHORT : form, text);
    } else if (row->parent == ROOT_ROW || cause_row(table, id)->is_start) {
        node_write_source_name(row_build(table, id), row->node, form, text);
    } else {
        node_write_used_name(row_build(table, id), row->node, form, text);
    }
}

static row_id largest_step(struct table *causes, row_id row)
{
    const struct row *own = table_row(causes, row);
    if (row == ROOT_ROW || own->flags & ROW_LAST)
        return NO_ROW;

    return table_largest_child(causes, row, tally_change(&own->tally) < 0 ? -1 : 1,
                               is_input(causes, row));
}

/* A step that only repeats a row's own name, or the type that it registers, says nothing. */
row_id causes_leads_to(struct table *causes, row_id row)
{
    const struct cause_row *own = cause_row(causes, row);
    bool is_registration =
        own->subject && own->how == HOW_REFLECTION && own->keeping == KEPT_BY_REGISTRATION;
    struct text names = {0};
    row_id next = largest_step(causes, row);
    if (is_registration)
        text_add_string(&names, cause_row(causes, row)->subject);
    else if (next != NO_ROW)
        table_write_name(causes, row, NAME_SHORT, &names);
    for (size_t size = names.size; next != NO_ROW; next = largest_step(causes, next)) {
        names.size = size;
        table_write_name(causes, next, NAME_SHORT, &names);
        struct bytes step = text_since(&names, size);
        if (!bytes_equal(is_registration ? bytes_before(step, '.') : step,
                         bytes_take(text_bytes(&names), size)))
            break;
    }
    text_free(&names);
    return next;
}

bool causes_is_call(const struct table *causes, row_id row)
{
    return cause_row(causes, row)->how == HOW_CALL;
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
    if (largest == NO_ROW || !is_input(causes, largest))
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

/* The name of an upgrade or a setting has an arrow of its own. */
static void write_remark(struct table *table, row_id row, struct text *text)
{
    row_id next = is_input(table, row) ? NO_ROW : causes_leads_to(table, row);
    if (next != NO_ROW) {
        text_add_string(text, REMARK_ARROW " ");
        table_write_name(table, next, NAME_SHORT, text);
    }
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    const struct row *row = table_row(table, id);
    node_rows_select(table, id, selection);
    if (row->entity != NO_ENTITY && row->node == NO_NODE)
        VECTOR_PUSH(selection->items[row->side], cause_row(table, id)->item);
    const struct causes *causes = (const struct causes *)table;
    for (uint32_t i = 0; i < causes->frontier.count; i++)
        if (causes->frontier.at[i].cause == id)
            VECTOR_PUSH(selection->frontier, causes->frontier.at[i].node);
}

static struct row_use use_of(struct table *table, row_id id)
{
    row_id next = causes_is_call(table, id) ? causes_leads_to(table, id) : NO_ROW;
    const struct cause_row *row = cause_row(table, id);
    struct row_use use = {.side = row->row.side, .method = row->row.node, .used = NO_NODE};
    if (row->how == HOW_REFLECTION && row->subject) {
        use.method = row->keeper;
        use.used_name = row->keeping == KEPT_BY_ATTRIBUTE ? NULL : row->subject;
    } else if (next != NO_ROW && table_row(table, next)->side == use.side) {
        use.used = table_row(table, next)->node;
    }
    return use;
}

static void release(struct table *table)
{
    free(((struct causes *)table)->frontier.at);
}

static void leads_to(struct visit visit, struct text *text)
{
    row_id next = causes_leads_to(visit.table, visit.row);
    if (next != NO_ROW)
        table_write_name(visit.table, next, NAME_FULL, text);
}

void causes_write_steps(struct table *causes, row_id row, const char *arrow, uint32_t most,
                        struct text *text)
{
    for (row = causes_leads_to(causes, row); row != NO_ROW && most > 0;
         most--, row = causes_leads_to(causes, row)) {
        text_add_string(text, arrow);
        table_write_name(causes, row, NAME_SHORT, text);
    }
}

static void write_chain(struct visit visit, struct text *text)
{
    enum { STEPS = 6 };
    row_id row = visit_row(visit)->kind == KIND_CAUSE && visit.depth == 1
                     ? causes_leads_to(visit.table, visit.row)
                     : NO_ROW;
    if (row == NO_ROW || causes_leads_to(visit.table, row) == NO_ROW ||
        (!visit.cut && is_input(visit.table, visit.row)))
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
                                                .name = write_name,
                                                .remark = write_remark,
                                                .select = select_row,
                                                .use = use_of,
                                                .sentence = causes_write_sentence,
                                                .release = release};
static const struct column column_leads_to = {
    .id = "leads_to", .type = COLUMN_TEXT, .text = leads_to};

static void add_notes(struct table *table)
{
    bool first_mark = false;
    EACH_SIDE(side) {
        const struct build *build = table->comparison->builds[side];
        if (!build->graph)
            VECTOR_PUSH(table->notes,
                        arena_format(&table->arena,
                                     "%s has no usable graph, so what only it has is not "
                                     "traced, and a cause may be a step too high.",
                                     build->name));
        else
            first_mark |= !build->graph->full && side == AFTER;
        if (build->graph && build->graph->phase == GRAPH_CODEGEN && side == AFTER)
            VECTOR_PUSH(table->notes,
                        "From the codegen graph: an inlined cause appears as its caller.");
    }
    const struct graph *graph = table->comparison->builds[AFTER]->graph;
    if (first_mark)
        VECTOR_PUSH(table->notes,
                    "First-mark graph: code that several causes need is charged to the first.");
    else if (graph && graph->phase == GRAPH_TRIMMER)
        VECTOR_PUSH(
            table->notes,
            "Trimmer log: code that several causes need is charged to one, own code first.");
}

struct table *causes_new(const struct comparison *comparison, const char *own,
                         const struct filter *filter, const struct selection *scope,
                         struct progress *progress, struct error *error)
{
    struct making making = {0};
    uint8_t *buckets = filter_apply(filter, comparison, scope, progress, error);
    if (!buckets || !own_code_init(&making.own, own, error)) {
        free(buckets);
        return NULL;
    }
    struct table *table = making.table = table_new(&causes_class, comparison);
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
    making.changes = input_changes_find(comparison);
    sort_pairs(&making, buckets);
    free(buckets);
    traced_rows_add(&making, AFTER);
    traced_rows_add(&making, BEFORE);
    add_up(table);
    traced_rows_name_roots(&making);
    open_lone_input(table);
    add_notes(table);
    if (!pattern_check(making.own.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&making.own);
    input_changes_free(&making.changes);
    map_free(&making.rows);
    text_free(&making.name);
    EACH_SIDE(side)
        free(making.unpaired[side].at);
    return table;
}
