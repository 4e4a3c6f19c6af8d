#include "model/graph/causes.h"

#include "model/base/units.h"
#include "model/graph/blame.h"
#include "model/graph/match.h"
#include "model/graph/node_rows.h"
#include "model/table/columns.h"

/* A row's `own` is the item that it stands for, if it has no node. */
struct tracing {
    struct table *table;
    struct own_code own;
    struct map rows; /* by parent and key */
    VECTOR(struct pair) unpaired[SIDES];
    struct text name;
};

static row_id find_row(struct tracing *tracing, row_id parent, uint64_t key, enum kind kind)
{
    struct table *table = tracing->table;
    row_id id = (row_id)map_add(&tracing->rows, hash_join(key, parent), table->rows.count);
    if (id == table->rows.count) {
        table_add_row(table, parent, NO_ROW, kind);
        table_row(table, id)->key = key;
        table_row(table, id)->own = NO_ITEM;
    }
    return id;
}

static row_id labelled_row(struct tracing *tracing, struct bytes label)
{
    row_id id = find_row(tracing, ROOT_ROW, hash_bytes(label), KIND_OTHER);
    if (!table_row(tracing->table, id)->label)
        table_row(tracing->table, id)->label = arena_copy(&tracing->table->arena, label).at;
    return id;
}

static row_id node_row(struct tracing *tracing, row_id parent, uint64_t key, enum side side,
                       node_id node)
{
    enum kind kind = parent == ROOT_ROW ? KIND_CAUSE : table_row(tracing->table, parent)->kind;
    row_id id = find_row(tracing, parent, key, kind);
    struct row *row = table_row(tracing->table, id);
    if (row->node == NO_NODE) {
        row->node = node;
        row->side = side;
    }
    return id;
}

static void charge(struct table *table, row_id id, struct pair pair)
{
    struct row *row = table_row(table, id);
    EACH_SIDE(side) {
        int64_t size = comparison_item_size(table->comparison, side, pair.items[side]);
        row->self[side] += size;
        row->tally.size[side] += size;
    }
    row->tally.items += !(comparison_item(table->comparison, pair)->flags & ITEM_PART);
}

/* Lists an item under a heading for what no edge explains. */
static void set_aside(struct tracing *tracing, struct pair pair, const char *heading)
{
    struct table *table = tracing->table;
    enum side side = pair_side(pair);
    row_id group = labelled_row(tracing, bytes_of(heading));
    table_row(table, group)->flags |= ROW_LAST;
    entity_id entity = comparison_item(table->comparison, pair)->entity;
    uint64_t key = identity_exact(build_path_identity(table->comparison->builds[side], entity));
    row_id id = find_row(tracing, group, key, KIND_OTHER);
    struct row *row = table_row(table, id);
    row->side = side;
    row->entity = entity;
    row->own = pair.items[side];
    charge(table, id, pair);
}

/* Why an item that changed cannot be traced, or NULL if it can. */
static const char *obstacle(struct tracing *tracing, struct pair pair, enum change change)
{
    const struct comparison *comparison = tracing->table->comparison;
    enum side side = pair_side(pair);
    const struct build *build = comparison->builds[side];
    enum role role = comparison_item(comparison, pair)->role;
    if (role == ROLE_BLOB || role == ROLE_METADATA)
        return "Metadata and other blobs";
    if (role == ROLE_FILE)
        return "Other files";
    if (change == CHANGE_RESIZED)
        return "Resized items";
    node_id node = build_item_node(build, pair.items[side]);
    if (node == NO_NODE)
        return "Items not in the graph";
    if (!node_is_unshared(comparison, side, node) && !own_code_has(&tracing->own, build, node))
        return "Inlined, folded or left out in one build only";
    return NULL;
}

static void sort_pairs(struct tracing *tracing, const struct selection *scope)
{
    const struct comparison *comparison = tracing->table->comparison;
    bool *selected = scope ? selection_pairs(scope, comparison) : NULL;
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        int64_t sizes[SIDES];
        EACH_SIDE(side)
            sizes[side] = comparison_item_size(comparison, side, pair.items[side]);
        enum change change = pair_change(pair, sizes);
        if (change == CHANGE_NONE || (selected && !selected[i]) ||
            comparison_item(comparison, pair)->flags & ITEM_FILE_ONLY)
            continue;
        const char *heading = obstacle(tracing, pair, change);
        if (heading)
            set_aside(tracing, pair, heading);
        else
            VECTOR_PUSH(tracing->unpaired[pair_side(pair)], pair);
    }
    free(selected);
}

static row_id shared_row(struct tracing *tracing, enum side side, const struct blame *blame,
                         const struct suspect *suspect)
{
    struct text *name = &tracing->name;
    name->size = 0;
    text_add_string(name, "shared by ");
    for (uint8_t i = 0; i < suspect->cause_count; i++) {
        if (i > 0)
            text_add_string(name, i + 1 == suspect->cause_count ? " and " : ", ");
        if (i == BLAME_MOST_NAMED)
            text_add_string(name, "others");
        else
            blame_write_name(tracing->table->comparison->builds[side],
                             blame->suspects.at[suspect->causes[i]].node, NAME_SHORT, name);
    }
    return labelled_row(tracing, text_bytes(name));
}

/* What a cause leads to is called by its type, if it is a constructor. */
static void write_step(const struct build *build, node_id node, enum name_form form,
                       struct text *text)
{
    blame_write_name(build, node, form, text);
    if (bytes_end(text_bytes(text), "..ctor"))
        text->size -= strlen("..ctor");
}

/* The row that a suspect's bytes go to, given the rows of those before it. */
static row_id place_suspect(struct tracing *tracing, enum side side, const struct blame *blame,
                            const row_id *rows, const struct suspect *suspect)
{
    if (suspect->is_cause)
        return node_row(tracing, ROOT_ROW, suspect->name, side, suspect->node);
    const struct suspect *via = &blame->suspects.at[suspect->via];
    bool same_causes = via->cause_count == suspect->cause_count &&
                       memcmp(via->causes, suspect->causes, sizeof via->causes) == 0;
    row_id parent = same_causes ? rows[suspect->via] : shared_row(tracing, side, blame, suspect);
    const struct build *build = tracing->table->comparison->builds[side];
    /* Code that a cause needs only for one instantiation still hangs from the method it called. */
    bool is_first_step = table_row(tracing->table, parent)->parent == ROOT_ROW;
    if (!suspect->is_written &&
        !(is_first_step && graph_role(build->graph, suspect->node) == NODE_PROXY))
        return parent;
    tracing->name.size = 0;
    write_step(build, suspect->node, NAME_FULL, &tracing->name);
    uint64_t key = hash_bytes(text_bytes(&tracing->name));
    const struct row *above = table_row(tracing->table, parent);
    if (above->key == key && above->parent != ROOT_ROW)
        return parent;
    return node_row(tracing, parent, key, side, suspect->node);
}

static void trace(struct tracing *tracing, enum side side)
{
    const struct build *build = tracing->table->comparison->builds[side];
    uint32_t count = tracing->unpaired[side].count;
    if (count == 0)
        return;
    node_id *nodes = memory_resize(NULL, count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = build_item_node(build, tracing->unpaired[side].at[i].items[side]);
    struct blame blame;
    blame_find(&blame, tracing->table->comparison, side, &tracing->own, nodes, count);
    row_id *rows = memory_none(blame.suspects.count, sizeof *rows);
    for (uint32_t i = 0; i < blame.order.count; i++)
        rows[blame.order.at[i]] =
            place_suspect(tracing, side, &blame, rows, &blame.suspects.at[blame.order.at[i]]);
    for (uint32_t i = 0; i < count; i++) {
        row_id row = rows[blame.of_node[nodes[i]]];
        if (row == NO_ROW)
            set_aside(tracing, tracing->unpaired[side].at[i], "Reason not recorded");
        else
            charge(tracing->table, row, tracing->unpaired[side].at[i]);
    }
    free(rows);
    free(nodes);
    blame_free(&blame);
}

/* Children have higher ids than their parents. */
static void add_up(struct table *table)
{
    for (row_id id = (row_id)(table->rows.count - 1); id > ROOT_ROW; id--) {
        struct row *row = table_row(table, id);
        struct row *parent = table_row(table, row->parent);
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
    if (row->node == NO_NODE)
        name_write(row_build(table, id), row->entity, form == NAME_LABEL ? NAME_SHORT : form, text);
    else if (row->parent == ROOT_ROW)
        blame_write_name(row_build(table, id), row->node, form, text);
    else
        write_step(row_build(table, id), row->node, form, text);
}

row_id causes_leads_to(struct table *causes, row_id row)
{
    const struct row *own = table_row(causes, row);
    if (row == ROOT_ROW || own->flags & ROW_LAST)
        return NO_ROW;
    return table_largest_child(causes, row, tally_change(&own->tally) < 0 ? -1 : 1, false);
}

row_id causes_largest(struct table *causes)
{
    return table_largest_child(
        causes, ROOT_ROW, tally_change(&table_row(causes, ROOT_ROW)->tally) < 0 ? -1 : 1, true);
}

void causes_write_summary(struct table *causes, row_id row, const char *arrow, struct text *text)
{
    row_id next = causes_leads_to(causes, row);
    table_write_name(causes, row, NAME_SHORT, text);
    if (next != NO_ROW) {
        text_format(text, " %s ", arrow);
        table_write_name(causes, next, NAME_SHORT, text);
    }
}

static void write_remark(struct table *table, row_id row, struct text *text)
{
    row_id next = table_row(table, row)->flags & ROW_OPEN ? NO_ROW : causes_leads_to(table, row);
    if (next != NO_ROW) {
        text_add_string(text, REMARK_ARROW " ");
        table_write_name(table, next, NAME_SHORT, text);
    }
}

static void select_row(struct table *table, row_id id, struct selection *selection)
{
    const struct row *row = table_row(table, id);
    node_rows_select(table, id, selection);
    if (row->entity != NO_ENTITY)
        VECTOR_PUSH(selection->items[row->side], (item_id)row->own);
}

static void leads_to(struct visit visit, struct text *text)
{
    row_id next = causes_leads_to(visit.table, visit.row);
    if (next != NO_ROW)
        table_write_name(visit.table, next, NAME_FULL, text);
}

static const struct table_class causes_class = {NULL, write_name, write_remark, select_row, NULL};
static const struct column column_leads_to = {"leads_to", NULL, COLUMN_TEXT, NULL, leads_to, 0, 0};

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
                         const struct selection *scope, struct error *error)
{
    if (!comparison->builds[BEFORE]) {
        error_format(error, "causes compare two builds; give a baseline too");
        return NULL;
    }
    struct tracing tracing = {0};
    if (!graph_require(comparison->builds[AFTER], error) ||
        !own_code_init(&tracing.own, own, error))
        return NULL;
    struct table *table = tracing.table = table_new(sizeof *table, &causes_class, comparison);
    table->title = "Causes of the change";
    table->changes_when_read = true;
    table_row(table, ROOT_ROW)->label =
        scope ? arena_copy(&table->arena, text_bytes(&scope->name)).at : "Total";
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                &column_leads_to, &column_delta, &column_items,
                                                &column_self_delta, &column_delta_bar, NULL});
    table->order = table->measure = &column_delta;
    sort_pairs(&tracing, scope);
    trace(&tracing, AFTER);
    trace(&tracing, BEFORE);
    add_up(table);
    add_notes(table);
    if (!pattern_check(tracing.own.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&tracing.own);
    map_free(&tracing.rows);
    text_free(&tracing.name);
    EACH_SIDE(side)
        free(tracing.unpaired[side].at);
    return table;
}
