#include "model/graph/causes.h"

#include "model/base/units.h"
#include "model/compare/node_match.h"
#include "model/graph/node_rows.h"
#include "model/graph/trace.h"
#include "model/table/columns.h"

struct frontier_node {
    row_id cause;
    node_id node;
};

struct causes {
    struct table table;
    VECTOR(struct frontier_node) frontier; /* see struct selection */
};

struct cause_row {
    struct row row;
    item_id item;   /* what it stands for, if it has no node */
    bool is_logged; /* a blob, which is one item however a log splits it */
};

static struct cause_row *cause_row(const struct table *table, row_id id)
{
    return (struct cause_row *)table_row(table, id);
}

/* What it takes to make the rows. */
struct making {
    struct table *table;
    struct own_code own;
    struct map rows; /* by parent and key */
    VECTOR(struct pair) unpaired[SIDES];
    struct text name;
};

static row_id find_row(struct making *making, row_id parent, uint64_t key, enum kind kind)
{
    struct table *table = making->table;
    row_id id = (row_id)map_add(&making->rows, hash_join(key, parent), table->row_count);
    if (id == table->row_count) {
        table_add_row(table, parent, NO_ROW, kind);
        table_row(table, id)->key = key;
        cause_row(table, id)->item = NO_ITEM;
    }
    return id;
}

static row_id labelled_row(struct making *making, struct bytes label)
{
    row_id id = find_row(making, ROOT_ROW, hash_bytes(label), KIND_OTHER);
    if (!table_row(making->table, id)->label)
        table_row(making->table, id)->label = arena_copy(&making->table->arena, label).at;
    return id;
}

static row_id node_row(struct making *making, row_id parent, uint64_t key, enum side side,
                       node_id node)
{
    enum kind kind = parent == ROOT_ROW ? KIND_CAUSE : table_row(making->table, parent)->kind;
    row_id id = find_row(making, parent, key, kind);
    struct row *row = table_row(making->table, id);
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
static void add_unexplained(struct making *making, struct pair pair, const char *heading)
{
    struct table *table = making->table;
    enum side side = pair_side(pair);
    row_id group = labelled_row(making, bytes_of(heading));
    table_row(table, group)->flags |= ROW_LAST;
    const struct build *build = table->comparison->builds[side];
    const struct item *part = build_item(build, pair.items[side]);
    item_id item = part->layer == LAYER_LOGS ? part->whole : pair.items[side];
    entity_id entity = build_item(build, item)->entity;
    uint64_t key = identity_exact(build_path_identity(build, entity));
    row_id id = find_row(making, group, key, KIND_OTHER);
    struct row *row = table_row(table, id);
    row->side = side;
    row->entity = entity;
    cause_row(table, id)->item = item;
    cause_row(table, id)->is_logged |= (build_item(build, item)->flags & ITEM_LOGGED) != 0;
    charge(table, id, pair);
}

/* Why an item that changed cannot be traced, or NULL if it can. */
static const char *why_untraceable(struct making *making, struct pair pair, enum change change)
{
    const struct comparison *comparison = making->table->comparison;
    enum side side = pair_side(pair);
    const struct build *build = comparison->builds[side];
    const struct item *item = comparison_item(comparison, pair);
    enum role role = item->role;
    if ((item->area == AREA_SYMBOLS || item->area == AREA_DEBUG) && item->layer == LAYER_EXECUTABLE)
        return area_name(item->area);
    enum kind kind = build_entity(build, item->entity)->kind;
    if (item->layer == LAYER_EXECUTABLE && (kind == KIND_SECTION || kind == KIND_BLOB))
        return item->flags & ITEM_SECTION_REST ? "Not in the mstat" : "Tables and file structure";
    if (role == ROLE_BLOB || (role == ROLE_METADATA && !item_is_attachment(item)))
        return "Metadata and other blobs";
    if (role == ROLE_FILE)
        return "Other files";
    if (change == CHANGE_RESIZED)
        return "Resized items";
    node_id node = comparison_item_node(comparison, side, pair.items[side]);
    if (node == NO_NODE)
        return "Items not in the graph";
    if (!node_is_unshared(comparison, side, node) && !own_code_has(&making->own, build, node))
        return role == ROLE_RESOURCE ? "Resources"
                                     : "Inlined, folded or left out in one build only";
    return NULL;
}

static void sort_pairs(struct making *making, const uint8_t *buckets)
{
    const struct comparison *comparison = making->table->comparison;
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        struct pair pair = comparison->pairs.at[i];
        enum change change = comparison_change(comparison, pair);
        if (change == CHANGE_NONE || buckets[i] >= BUCKET_FILTERED)
            continue;
        const char *heading = why_untraceable(making, pair, change);
        if (heading)
            add_unexplained(making, pair, heading);
        else
            VECTOR_PUSH(making->unpaired[pair_side(pair)], pair);
    }
}

static row_id shared_row(struct making *making, enum side side, const struct trace *trace,
                         const struct trace_node *traced)
{
    struct text *name = &making->name;
    name->size = 0;
    text_add_string(name, "shared by ");
    for (uint8_t i = 0; i < traced->cause_count; i++) {
        if (i > 0)
            text_add_string(name, i + 1 == traced->cause_count ? " and " : ", ");
        if (i == TRACE_MOST_NAMED)
            text_add_string(name, "others");
        else
            trace_write_name(making->table->comparison->builds[side],
                             trace->nodes.at[traced->causes[i]].node, NAME_SHORT, name);
    }
    return labelled_row(making, text_bytes(name));
}

/* What a cause leads to is called by its type, if it is a constructor. */
static void write_step(const struct build *build, node_id node, enum name_form form,
                       struct text *text)
{
    trace_write_name(build, node, form, text);
    if (bytes_has_suffix(text_bytes(text), "..ctor"))
        text->size -= strlen("..ctor");
}

/* The row that a trace node's bytes go to, given the rows of those before it. */
static row_id row_of_traced(struct making *making, enum side side, const struct trace *trace,
                            const row_id *rows, const struct trace_node *traced)
{
    if (traced->is_cause)
        return node_row(making, ROOT_ROW, traced->name, side, traced->node);
    const struct trace_node *via = &trace->nodes.at[traced->via];
    bool same_causes = via->cause_count == traced->cause_count &&
                       memcmp(via->causes, traced->causes, sizeof via->causes) == 0;
    row_id parent = same_causes ? rows[traced->via] : shared_row(making, side, trace, traced);
    const struct build *build = making->table->comparison->builds[side];
    /* Code that a cause needs only for one instantiation still hangs from the method it called. */
    bool is_first_step = table_row(making->table, parent)->parent == ROOT_ROW;
    if (!traced->is_written &&
        !(is_first_step && graph_role(build->graph, traced->node) == NODE_PROXY))
        return parent;
    making->name.size = 0;
    write_step(build, traced->node, NAME_FULL, &making->name);
    uint64_t key = hash_bytes(text_bytes(&making->name));
    const struct row *above = table_row(making->table, parent);
    if (above->key == key && above->parent != ROOT_ROW)
        return parent;
    return node_row(making, parent, key, side, traced->node);
}

/* Native code is one row for its library, below the managed code that calls it. */
static row_id row_of_item(struct making *making, row_id row, enum side side, item_id item)
{
    const struct build *build = making->table->comparison->builds[side];
    if (build_item(build, item)->role != ROLE_NATIVE)
        return row;
    entity_id library = build_ancestor(build, build_item(build, item)->entity, KIND_GROUP);
    if (library == NO_ENTITY)
        return row;
    row = find_row(making, row, build_entity(build, library)->key,
                   table_row(making->table, row)->kind);
    table_row(making->table, row)->side = side;
    table_row(making->table, row)->entity = library;
    cause_row(making->table, row)->item = item;
    return row;
}

static void note_frontier(struct making *making, const struct trace *trace, const row_id *rows)
{
    struct causes *causes = (struct causes *)making->table;
    for (uint32_t i = 0; i < trace->nodes.count; i++) {
        const struct trace_node *traced = &trace->nodes.at[i];
        if (traced->cause_count == 1 &&
            (traced->is_cause || !node_is_unshared(causes->table.comparison, AFTER, traced->node)))
            VECTOR_PUSH(causes->frontier, (struct frontier_node){.cause = rows[traced->causes[0]],
                                                                 .node = traced->node});
    }
}

static void trace_side(struct making *making, enum side side)
{
    const struct build *build = making->table->comparison->builds[side];
    uint32_t count = making->unpaired[side].count;
    if (count == 0)
        return;
    node_id *nodes = memory_resize(NULL, count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = build_item_node(build, making->unpaired[side].at[i].items[side]);
    struct trace trace;
    trace_find(&trace, making->table->comparison, side, &making->own, nodes, count);
    row_id *rows = memory_none(trace.nodes.count, sizeof *rows);
    for (uint32_t i = 0; i < trace.order.count; i++)
        rows[trace.order.at[i]] =
            row_of_traced(making, side, &trace, rows, &trace.nodes.at[trace.order.at[i]]);
    for (uint32_t i = 0; i < count; i++) {
        struct pair pair = making->unpaired[side].at[i];
        row_id row = rows[trace.of_node[nodes[i]]];
        if (row == NO_ROW)
            add_unexplained(making, pair, "Reason not recorded");
        else
            charge(making->table, row_of_item(making, row, side, pair.items[side]), pair);
    }
    if (side == AFTER)
        note_frontier(making, &trace, rows);
    free(rows);
    free(nodes);
    trace_free(&trace);
}

/* Children have higher ids than their parents. */
static void add_up(struct table *table)
{
    for (row_id id = (row_id)(table->row_count - 1); id > ROOT_ROW; id--) {
        struct row *row = table_row(table, id);
        struct row *parent = table_row(table, row->parent);
        if (cause_row(table, id)->is_logged)
            row->tally.items = tally_change(&row->tally) != 0;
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
        trace_write_name(row_build(table, id), row->node, form, text);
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
    row_id next = causes_leads_to(table, row);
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
        VECTOR_PUSH(selection->items[row->side], cause_row(table, id)->item);
    const struct causes *causes = (const struct causes *)table;
    for (uint32_t i = 0; row->parent == ROOT_ROW && i < causes->frontier.count; i++)
        if (causes->frontier.at[i].cause == id)
            VECTOR_PUSH(selection->frontier, causes->frontier.at[i].node);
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

static void write_chain(struct visit visit, struct text *text)
{
    enum { STEPS = 6 };
    row_id row = visit_row(visit)->kind == KIND_CAUSE && visit.depth == 1
                     ? causes_leads_to(visit.table, visit.row)
                     : NO_ROW;
    if (row == NO_ROW || causes_leads_to(visit.table, row) == NO_ROW)
        return;
    table_write_name(visit.table, visit.row, NAME_SHORT, text);
    for (int step = 0; row != NO_ROW && step < STEPS;
         step++, row = causes_leads_to(visit.table, row)) {
        text_add_string(text, " " REMARK_ARROW " ");
        table_write_name(visit.table, row, NAME_SHORT, text);
    }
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
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                &column_leads_to, &column_delta, &column_items,
                                                &column_self_delta, &column_delta_bar, NULL});
    table->order = table->measure = &column_delta;
    sort_pairs(&making, buckets);
    free(buckets);
    trace_side(&making, AFTER);
    trace_side(&making, BEFORE);
    add_up(table);
    add_notes(table);
    if (!pattern_check(making.own.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&making.own);
    map_free(&making.rows);
    text_free(&making.name);
    EACH_SIDE(side)
        free(making.unpaired[side].at);
    return table;
}
