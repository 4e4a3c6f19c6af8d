#include "model/graph/saves.h"

#include "model/base/sort.h"
#include "model/base/units.h"
#include "model/graph/blame.h"
#include "model/graph/savings.h"
#include "model/table/columns.h"

/* A table's `extension` when it has a savings column. */
struct reckoning {
    struct savings *savings;
    struct map known; /* from a row to its place in `figures` */
    VECTOR(int64_t) figures;
};

static void release_reckoning(void *extension)
{
    struct reckoning *reckoning = extension;
    savings_free(reckoning->savings);
    map_free(&reckoning->known);
    free(reckoning->figures.at);
    free(reckoning);
}

static void attach(struct table *table, struct savings *savings)
{
    struct reckoning *reckoning = memory_zeroed(1, sizeof *reckoning);
    reckoning->savings = savings;
    table->extension = arena_hold(&table->arena, release_reckoning, reckoning);
}

static bool predicts(const struct table *table)
{
    return table->comparison->builds[AFTER]->graph->full;
}

static void basis(struct visit visit, struct text *text)
{
    text_add_string(text, predicts(visit.table) ? "full-graph" : "at-most");
}

static int64_t size(struct visit visit)
{
    return visit_row(visit)->tally.size[AFTER];
}

static int64_t tree_estimate(struct visit visit)
{
    const struct reckoning *reckoning = visit.table->extension;
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    double sum = 0.5;
    for (uint32_t i = 0; i < pairs.count; i++)
        sum += savings_item_estimate(reckoning->savings, pairs.at[i].items[AFTER]);
    return pairs.count || visit.row == ROOT_ROW ? (int64_t)sum : NO_VALUE;
}

/* In a ranking, a row's `self[BEFORE]` is its estimate. */
static int64_t ranked_estimate(struct visit visit)
{
    return visit_row(visit)->flags & ROW_LAST ? NO_VALUE : visit_row(visit)->self[BEFORE];
}

static const struct column column_basis = {"basis", NULL, COLUMN_TEXT, NULL, basis, 0, 0};
static const struct column column_saved = {"size", "saves", COLUMN_BYTES, size, NULL, 10, 1};
static const struct column column_ceiling = {"size", "at most", COLUMN_BYTES, size, NULL, 10, 1};
static const struct column column_tree_estimate = {
    "estimated_file_size", "est. file", COLUMN_BYTES, tree_estimate, NULL, 15, 2};
static const struct column column_ranked_estimate = {
    "estimated_file_size", "est. file", COLUMN_BYTES, ranked_estimate, NULL, 15, 2};

static void note_ceiling(struct table *table)
{
    if (!predicts(table))
        VECTOR_PUSH(
            table->notes,
            "At most: a first-mark graph does not record who else needs a node; " FULL_GRAPH_ADVICE
            ".");
}

static void set_columns(struct table *table, const struct column *estimate,
                        const struct column *last)
{
    table->order = table->measure = predicts(table) ? &column_saved : &column_ceiling;
    table->column_count = 0;
    table_add_columns(table, (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                       table->measure, &column_basis, estimate,
                                                       &column_size_bar, last, NULL});
    note_ceiling(table);
    VECTOR_PUSH(table->notes,
                "\"est. file\" is an estimate for the executable, native libraries aside.");
}

static void release_comparison(void *comparison)
{
    comparison_free(comparison);
}

struct table *saves_new(const struct comparison *comparison, const struct selection *subject,
                        const struct tree_query *query, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    struct savings *savings = savings_new(build, error);
    if (!savings)
        return NULL;
    struct node_list nodes = selection_nodes(subject, comparison, AFTER);
    savings_remove(savings, nodes, NULL);
    struct selection gone = {.kind = KIND_TOTAL};
    text_add(&gone.name, text_bytes(&subject->name));
    for (item_id item = 0; item < build->items.count; item++)
        if (savings_takes(savings, item) && build_item(build, item)->size)
            VECTOR_PUSH(gone.items[AFTER], item);
    struct comparison *alone = comparison_new(NULL, build);
    struct table *table = NULL;
    if (nodes.count == 0)
        error_format(error, "%s has no node in %s, so nothing can be said to go with it",
                     text_string(&gone.name), build->graph->name);
    else
        table = tree_new(alone, query, &gone, NULL, error);
    if (table) {
        arena_hold(&table->arena, release_comparison, alone);
        attach(table, savings);
        table->title = arena_format(&table->arena, "What would leave %s with %s", build->name,
                                    text_string(&gone.name));
        set_columns(table, &column_tree_estimate, &column_self);
    } else {
        comparison_free(alone);
        savings_free(savings);
    }
    selection_free(&gone);
    free(nodes.at);
    return table;
}

/* A row's nodes are `count` of `nodes`, from `first`. */
struct ranking {
    struct table table;
    node_id *nodes;
};

static void write_ranked(struct table *table, row_id row, enum name_form form, struct text *text)
{
    blame_write_name(row_build(table, row), table_row(table, row)->node, form, text);
}

static void select_ranked(struct table *table, row_id id, struct selection *selection)
{
    const struct row *row = table_row(table, id);
    for (uint32_t i = 0; i < row->count; i++)
        selection_add_node(selection, table->comparison, AFTER,
                           ((struct ranking *)table)->nodes[row->first + i]);
}

static const struct table_class ranking_class = {NULL, write_ranked, NULL, select_ranked, NULL};

static void weigh_row(struct ranking *ranking, struct savings *savings, row_id id, uint32_t first,
                      uint32_t count)
{
    struct row *row = table_row(&ranking->table, id);
    row->first = first;
    row->count = count;
    row->tally.size[AFTER] =
        savings_remove(savings, (struct node_list){ranking->nodes + first, count}, NULL);
    row->self[BEFORE] = savings_file_estimate(savings);
}

/* A method's overloads, instantiations and lambdas go together. */
static void rank(struct ranking *ranking, struct savings *savings, struct own_code *own,
                 struct progress *progress)
{
    struct table *table = &ranking->table;
    const struct build *build = table->comparison->builds[AFTER];
    VECTOR(struct sort_entry) methods = {0};
    struct text name = {0};
    for (node_id node = 0; node < build->graph->node_count; node++) {
        if (build->node_items[node] == NO_ITEM || !own_code_has(own, build, node))
            continue;
        name.size = 0;
        blame_write_name(build, node, NAME_FULL, &name);
        VECTOR_PUSH(methods, (struct sort_entry){hash_bytes(text_bytes(&name)), 0, node});
    }
    sort_entries(methods.at, methods.count);
    ranking->nodes = arena_zeroed(&table->arena, methods.count, sizeof(node_id));
    progress_expect(progress, methods.count);
    for (uint32_t first = 0, end = 0; first < methods.count; first = end) {
        for (; end < methods.count && methods.at[end].major == methods.at[first].major; end++)
            ranking->nodes[end] = (node_id)methods.at[end].value;
        if (!progress_advance(progress, end - first))
            break;
        row_id id = table_add_row(table, ROOT_ROW, NO_ROW, KIND_METHOD);
        table_row(table, id)->node = ranking->nodes[first];
        table_row(table, id)->key = methods.at[first].major;
        table_row(table, ROOT_ROW)->inner = LISTED;
        weigh_row(ranking, savings, id, first, end - first);
    }
    weigh_row(ranking, savings, ROOT_ROW, 0, methods.count);
    text_free(&name);
    free(methods.at);
}

struct table *saves_ranking(const struct comparison *comparison, const char *own,
                            struct progress *progress, struct error *error)
{
    struct savings *savings = savings_new(comparison->builds[AFTER], error);
    struct own_code own_code;
    if (!savings || !own_code_init(&own_code, own, error)) {
        savings_free(savings);
        return NULL;
    }
    struct ranking *ranking = table_new(sizeof *ranking, &ranking_class, comparison);
    struct table *table = &ranking->table;
    table->title =
        arena_format(&table->arena, "What each of the program's own methods alone keeps in %s",
                     comparison->builds[AFTER]->name);
    table->ranking = true;
    table_row(table, ROOT_ROW)->label = "All own methods";
    set_columns(table, &column_ranked_estimate, NULL);
    rank(ranking, savings, &own_code, progress);
    if (progress_cancelled(progress) || !pattern_check(own_code.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&own_code);
    savings_free(savings);
    return table;
}

static int64_t row_savings(struct visit visit)
{
    struct reckoning *reckoning = visit.table->extension;
    uint32_t known = map_get(&reckoning->known, hash_join(0, visit.row));
    if (known != MAP_NONE)
        return reckoning->figures.at[known];
    if (!progress_advance(visit.table->progress, 1))
        return NO_VALUE;
    struct selection selection = {0};
    table_select(visit.table, visit.row, &selection);
    struct node_list nodes = selection_nodes(&selection, visit.table->comparison, AFTER);
    int64_t bytes =
        nodes.count ? savings_remove(reckoning->savings, nodes, visit.table->progress) : NO_VALUE;
    if (!progress_cancelled(visit.table->progress)) {
        map_add(&reckoning->known, hash_join(0, visit.row), reckoning->figures.count);
        VECTOR_PUSH(reckoning->figures, bytes);
    }
    free(nodes.at);
    selection_free(&selection);
    return bytes;
}

bool saves_add_column(struct table *tree, struct error *error)
{
    static const struct column exact = {"saves", "saves", COLUMN_BYTES, row_savings, NULL, 28, 2};
    static const struct column ceiling = {"saves", "at most", COLUMN_BYTES, row_savings, NULL,
                                          28,      2};
    struct savings *savings = savings_new(tree->comparison->builds[AFTER], error);
    if (!savings)
        return false;
    attach(tree, savings);
    tree->changes_when_read = true;
    table_add_columns(
        tree, (const struct column *[]){predicts(tree) ? &exact : &ceiling, &column_basis, NULL});
    note_ceiling(tree);
    return true;
}
