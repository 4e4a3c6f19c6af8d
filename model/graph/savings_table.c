#include "model/graph/savings_table.h"

#include "model/base/sort.h"
#include "model/base/units.h"
#include "model/graph/own_code.h"
#include "model/graph/savings.h"
#include "model/table/columns.h"

static struct savings *hold(struct table *table, struct savings *savings)
{
    return arena_hold(&table->arena, savings_free, savings);
}

static void release_comparison(void *comparison)
{
    comparison_release(comparison);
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
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    double sum = 0.5;
    for (uint32_t i = 0; i < pairs.count; i++)
        sum += savings_item_estimate(visit.context, pairs.at[i].items[AFTER]);
    return pairs.count || visit.row == ROOT_ROW ? (int64_t)sum : NO_VALUE;
}

static const struct column column_basis = {.id = "basis", .type = COLUMN_TEXT, .text = basis};
static const struct column column_saved = {.id = "size",
                                           .title = "saves",
                                           .type = COLUMN_BYTES,
                                           .number = size,
                                           .position = 10,
                                           .priority = 1};
static const struct column column_ceiling = {.id = "size",
                                             .title = "at most",
                                             .type = COLUMN_BYTES,
                                             .number = size,
                                             .position = 10,
                                             .priority = 1};
static void note_ceiling(struct table *table)
{
    if (!predicts(table))
        VECTOR_PUSH(
            table->notes,
            "At most: a first-mark graph does not record who else needs a node; " FULL_GRAPH_ADVICE
            ".");
}

static void set_columns(struct table *table, int64_t (*estimate)(struct visit), const void *context)
{
    bool is_in_file = table->comparison->accounting == ACCOUNTING_OWNERS;
    table->order = table->measure = predicts(table) ? &column_saved : &column_ceiling;
    table->column_count = 0;
    table_add_columns(table, (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                       table->measure, &column_basis, NULL});
    table_add_column(table, (struct column){.id = "estimated_file_size",
                                            .title = is_in_file ? NULL : "est. file",
                                            .type = COLUMN_BYTES,
                                            .number = estimate,
                                            .context = context,
                                            .position = 15,
                                            .priority = 2});
    table_add_column(table, column_size_bar);
    note_ceiling(table);
    const struct build *build = table->comparison->builds[AFTER];
    const char *note =
        "\"est. file\" is a low estimate for the executable, which was not found: it "
        "leaves out native libraries, unwind data and padding.";
    if (is_in_file)
        note = "An estimate: the executable's bytes for all that the graph says would go.";
    else if (build->costs)
        note = "\"est. file\" is an estimate for the executable.";
    else if (build->binary_size)
        note = "\"est. file\" is an estimate for the executable, native libraries aside.";
    VECTOR_PUSH(table->notes, note);
}

struct table *savings_table_new(const struct comparison *comparison,
                                const struct selection *subject, const struct tree_query *query,
                                struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    struct savings *savings = savings_new(comparison, error);
    if (!savings)
        return NULL;
    bool has_nodes = savings_remove_selection(savings, subject, NULL) != NO_VALUE;
    struct selection gone = {.kind = KIND_TOTAL};
    text_add(&gone.name, text_bytes(&subject->name));
    for (item_id item = 0; item < build->items.count; item++)
        if (savings_takes(savings, item))
            VECTOR_PUSH(gone.items[AFTER], item);
    const struct comparison *alone = comparison_alone(comparison, AFTER);
    struct table *table = NULL;
    if (!has_nodes)
        error_format(error, "%s has no node in %s, so nothing can be said to go with it",
                     text_string(&gone.name), build->graph->name);
    else
        table = tree_new(alone, query, &gone, NULL, error);
    if (table) {
        arena_hold(&table->arena, release_comparison, (void *)comparison_retain(comparison));
        table->title = arena_format(&table->arena, "What would leave %s with %s", build->name,
                                    text_string(&gone.name));
        set_columns(table, tree_estimate, hold(table, savings));
        table_add_column(table, column_self);
    } else {
        savings_free(savings);
    }
    comparison_release(alone);
    selection_free(&gone);
    return table;
}

struct ranking_row {
    struct row row;
    struct node_list nodes; /* the method, with its overloads, instantiations and lambdas */
    int64_t estimate;
};

static struct ranking_row *ranking_row(const struct table *table, row_id id)
{
    return (struct ranking_row *)table_row(table, id);
}

static int64_t ranked_estimate(struct visit visit)
{
    return ranking_row(visit.table, visit.row)->estimate;
}

static void write_ranked(struct table *table, row_id row, enum name_form form, struct text *text)
{
    node_write_source_name(row_build(table, row), table_row(table, row)->node, form, text);
}

static void select_ranked(struct table *table, row_id id, struct selection *selection)
{
    struct node_list nodes = ranking_row(table, id)->nodes;
    for (uint32_t i = 0; i < nodes.count; i++)
        selection_add_node(selection, table->comparison->builds[AFTER], AFTER, nodes.at[i]);
}

static const struct table_class ranking_class = {
    .row_size = sizeof(struct ranking_row), .name = write_ranked, .select = select_ranked};

static void weigh_row(struct table *table, struct savings *savings, row_id id,
                      struct node_list nodes)
{
    struct ranking_row *row = ranking_row(table, id);
    row->nodes = nodes;
    row->row.tally.size[AFTER] = savings_remove(savings, nodes, NULL);
    row->estimate = savings_file_estimate(savings);
}

/* Which of the newer build's items the filter keeps. The caller frees it; NULL on failure. */
static bool *find_wanted(const struct comparison *comparison, const struct filter *filter,
                         struct progress *progress, struct error *error)
{
    const struct comparison *alone = comparison_alone(comparison, AFTER);
    uint8_t *buckets = filter_apply(filter, alone, NULL, progress, error);
    bool *wanted =
        buckets ? memory_zeroed(alone->builds[AFTER]->items.count, sizeof *wanted) : NULL;
    for (uint32_t i = 0; buckets && i < alone->pairs.count; i++)
        wanted[alone->pairs.at[i].items[AFTER]] = buckets[i] < BUCKET_FILTERED;
    free(buckets);
    comparison_release(alone);
    return wanted;
}

static void rank(struct table *table, struct savings *savings, struct own_code *own,
                 const bool *wanted, struct progress *progress)
{
    const struct build *build = table->comparison->builds[AFTER];
    VECTOR(struct sort_entry) methods = {0};
    struct text name = {0};
    for (node_id node = 0; node < build->graph->node_count; node++) {
        item_id item = build->node_items[node];
        if (item == NO_ITEM || !wanted[item] || !own_code_has(own, build, node))
            continue;
        name.size = 0;
        node_write_source_name(build, node, NAME_FULL, &name);
        VECTOR_PUSH(methods, (struct sort_entry){hash_bytes(text_bytes(&name)), 0, node});
    }
    sort_entries(methods.at, methods.count);
    node_id *nodes = arena_zeroed(&table->arena, methods.count, sizeof(node_id));
    progress_expect(progress, methods.count);
    for (uint32_t first = 0, end = 0; first < methods.count; first = end) {
        for (; end < methods.count && methods.at[end].major == methods.at[first].major; end++)
            nodes[end] = (node_id)methods.at[end].value;
        if (!progress_advance(progress, end - first))
            break;
        row_id id = table_add_row(table, ROOT_ROW, NO_ROW, KIND_METHOD);
        table_row(table, id)->node = nodes[first];
        table_row(table, id)->key = methods.at[first].major;
        table_row(table, ROOT_ROW)->inner = LISTED;
        weigh_row(table, savings, id, (struct node_list){nodes + first, end - first});
    }
    weigh_row(table, savings, ROOT_ROW, (struct node_list){nodes, methods.count});
    text_free(&name);
    free(methods.at);
}

struct table *savings_ranking_new(const struct comparison *comparison, const char *own,
                                  const struct filter *filter, struct progress *progress,
                                  struct error *error)
{
    struct savings *savings = savings_new(comparison, error);
    bool *wanted = savings ? find_wanted(comparison, filter, progress, error) : NULL;
    struct own_code own_code;
    if (!wanted || !own_code_init(&own_code, own, error)) {
        savings_free(savings);
        free(wanted);
        return NULL;
    }
    struct table *table = table_new(&ranking_class, comparison);
    table->title =
        arena_format(&table->arena, "What each of the program's own methods alone keeps in %s",
                     comparison->builds[AFTER]->name);
    table->ranking = true;
    table_row(table, ROOT_ROW)->label =
        filter_narrows(filter) ? "Own methods, as filtered" : "All own methods";
    set_columns(table, ranked_estimate, NULL);
    rank(table, savings, &own_code, wanted, progress);
    free(wanted);
    if (progress_cancelled(progress) || !pattern_check(own_code.pattern, error)) {
        table_free(table);
        table = NULL;
    }
    own_code_free(&own_code);
    savings_free(savings);
    return table;
}

/* The figures of a savings column that have been worked out. */
struct savings_cache {
    struct savings *savings;
    struct map known; /* from a row to its index in `figures` */
    VECTOR(int64_t) figures;
};

static void release_cache(void *held)
{
    struct savings_cache *cache = held;
    map_free(&cache->known);
    free(cache->figures.at);
    free(cache);
}

static int64_t row_savings(struct visit visit)
{
    struct savings_cache *cache = (struct savings_cache *)visit.context;
    uint32_t known = map_get(&cache->known, hash_join(0, visit.row));
    if (known != MAP_NONE)
        return cache->figures.at[known];
    if (!progress_advance(visit.table->progress, 1))
        return NO_VALUE;
    struct selection selection = {0};
    table_select(visit.table, visit.row, &selection);
    int64_t bytes = savings_remove_selection(cache->savings, &selection, visit.table->progress);
    if (!progress_cancelled(visit.table->progress)) {
        map_add(&cache->known, hash_join(0, visit.row), cache->figures.count);
        VECTOR_PUSH(cache->figures, bytes);
    }
    selection_free(&selection);
    return bytes;
}

bool savings_add_column(struct table *tree, struct error *error)
{
    struct savings *savings = savings_new(tree->comparison, error);
    if (!savings)
        return false;
    struct savings_cache *cache =
        arena_hold(&tree->arena, release_cache, memory_zeroed(1, sizeof *cache));
    cache->savings = hold(tree, savings);
    tree->changes_when_read = true;
    table_add_column(tree, (struct column){.id = "saves",
                                           .title = predicts(tree) ? "saves" : "at most",
                                           .type = COLUMN_BYTES,
                                           .number = row_savings,
                                           .context = cache,
                                           .position = 28,
                                           .priority = 2});
    table_add_column(tree, column_basis);
    note_ceiling(tree);
    return true;
}
