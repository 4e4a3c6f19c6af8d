#include "model/graph/savings_table.h"

#include "model/base/limits.h"
#include "model/base/units.h"
#include "model/build/node_name.h"
#include "model/graph/own_code.h"
#include "model/graph/savings.h"
#include "model/table/columns.h"
#include "model/table/walk.h"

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
    return savings_graph(table->comparison->builds[AFTER])->has_every_edge;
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

static const struct column column_ceiling = {.id = "size",
                                             .title = "at most",
                                             .type = COLUMN_BYTES,
                                             .number = size,
                                             .position = 10,
                                             .priority = 1};
static void note_ceiling(struct table *table)
{
    if (!predicts(table))
        VECTOR_PUSH(table->notes, FIRST_MARK_NOTE);
    const struct producer *producer = savings_graph(table->comparison->builds[AFTER])->producer;
    if (producer->note_on_savings)
        VECTOR_PUSH(table->notes, producer->note_on_savings);
}

static void set_columns(struct table *table, int64_t (*estimate)(struct visit), const void *context)
{
    const struct build *build = table->comparison->builds[AFTER];
    bool is_of_il = graph_can(savings_graph(build), GRAPH_HAS_METADATA);
    bool is_in_file = table->comparison->accounting == ACCOUNTING_OWNERS || is_of_il;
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
    const char *note =
        "\"est. file\" is a low estimate for the executable, which was not found: it "
        "leaves out native libraries, unwind data and padding.";
    if (is_of_il)
        note = "An estimate: the files' bytes for all that the IL says would go.";
    else if (is_in_file)
        note = "An estimate: the executable's bytes for all that the graph says would go.";
    else if (build->costs)
        note = "\"est. file\" is an estimate for the executable.";
    else if (build->binary_size)
        note = "\"est. file\" is an estimate for the executable, native libraries aside.";
    VECTOR_PUSH(table->notes, note);
}

struct table *savings_table_new(const struct comparison *comparison, const struct removal *subject,
                                const struct tree_query *query, struct error *error)
{
    const struct build *build = comparison->builds[AFTER];
    struct savings *savings = savings_new(comparison, error);
    if (!savings)
        return NULL;
    bool has_nodes = savings_remove(savings, subject, NULL) != NO_VALUE;
    struct selection gone = {.kind = KIND_TOTAL};
    text_add(&gone.name, text_bytes(&subject->what.name));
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
    node_write_name(row_build(table, row), table_row(table, row)->node, AS_WRITTEN, form, text);
}

static void select_ranked(struct table *table, row_id id, struct selection *selection)
{
    struct node_list nodes = ranking_row(table, id)->nodes;
    for (uint32_t i = 0; i < nodes.count; i++)
        selection_add_node(selection, table->comparison->builds[AFTER], AFTER, nodes.at[i]);
}

static const struct table_class ranking_class = {
    .row_size = sizeof(struct ranking_row), .name = write_ranked, .select = select_ranked};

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

static void add_to_group(struct groups *groups, group_id group, const struct build *build,
                         struct node_list nodes)
{
    for (uint32_t i = 0; i < nodes.count; i++)
        savings_add_to_group(groups, group, build, nodes.at[i]);
}

/* NULL on failure. The caller frees it. */
static struct saving *weigh_groups(const struct savings *savings, const struct groups *groups,
                                   struct progress *progress, struct error *error)
{
    struct dominators dominators;
    struct saving *all = dominators_find(&dominators, groups, progress, error)
                             ? savings_of_groups(savings, groups, &dominators)
                             : NULL;
    dominators_free(&dominators);
    return all;
}

/* Each row's group has the row's own number. */
static bool rank(struct table *table, const struct savings *savings, struct own_methods methods,
                 struct progress *progress, struct error *error)
{
    struct groups groups = groups_new(savings_graph(table->comparison->builds[AFTER]));
    group_id all = groups_add(&groups, NO_GROUP);
    struct node_list *all_nodes = &ranking_row(table, ROOT_ROW)->nodes;
    for (uint32_t i = 0; i < methods.count; i++)
        *all_nodes = (struct node_list){methods.at[0].nodes.at,
                                        all_nodes->count + methods.at[i].nodes.count};
    for (const struct own_method *method = methods.at;
         method && method < methods.at + methods.count; method++) {
        add_to_group(&groups, groups_add(&groups, all), table->comparison->builds[AFTER],
                     method->nodes);
        struct ranking_row *row =
            ranking_row(table, table_add_row(table, ROOT_ROW, NO_ROW, KIND_METHOD));
        row->row.node = method->nodes.at[0];
        row->row.key = method->key;
        row->nodes = method->nodes;
        table_row(table, ROOT_ROW)->inner = LISTED;
    }
    struct saving *saved = weigh_groups(savings, &groups, progress, error);
    for (row_id id = 0; saved && id < table->row_count; id++) {
        table_row(table, id)->tally.size[AFTER] = saved[id].bytes;
        ranking_row(table, id)->estimate = saved[id].estimate;
    }
    bool is_ranked = saved != NULL;
    free(saved);
    groups_free(&groups);
    return is_ranked;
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
    struct own_methods methods =
        own_code_methods(&own_code, comparison->builds[AFTER], wanted, &table->arena);
    free(wanted);
    if (!pattern_check(own_code.pattern, error) ||
        !rank(table, savings, methods, progress, error)) {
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
    bool is_level_tried[LIMIT_OWNER_DEPTH];
};

static void release_cache(void *held)
{
    struct savings_cache *cache = held;
    map_free(&cache->known);
    free(cache->figures.at);
    free(cache);
}

static void remember(struct savings_cache *cache, row_id row, int64_t bytes)
{
    map_add(&cache->known, hash_join(0, row), cache->figures.count);
    VECTOR_PUSH(cache->figures, bytes);
}

struct level {
    uint32_t depth;
    struct groups groups;
    VECTOR(row_id) rows; /* by group */
};

static bool add_to_level(void *context, struct visit visit)
{
    struct level *level = context;
    if (visit.depth != level->depth)
        return true;
    struct selection selection = {0};
    visit.table->class->select(visit.table, visit.row, &selection);
    struct node_list nodes = selection_nodes(&selection, visit.table->comparison, AFTER);
    for (uint32_t i = 0; i < selection.items[AFTER].count; i++)
        if (savings_goes_alone(visit.table->comparison->builds[AFTER],
                               selection.items[AFTER].at[i]))
            nodes.count = 0;
    if (nodes.count)
        VECTOR_PUSH(level->rows, visit.row);
    group_id group = nodes.count ? groups_add(&level->groups, NO_GROUP) : NO_GROUP;
    add_to_group(&level->groups, group, visit.table->comparison->builds[AFTER], nodes);
    free(nodes.at);
    selection_free(&selection);
    return !progress_cancelled(visit.table->progress);
}

/* Works out all the rows at one depth. It may be called while their parents are being sorted. */
static void weigh_level(struct table *tree, struct savings_cache *cache, uint32_t depth)
{
    struct level level = {.depth = depth,
                          .groups = groups_new(savings_graph(tree->comparison->builds[AFTER]))};
    const struct column *order = tree->order;
    tree->order = NULL;
    table_walk(tree, ROOT_ROW, (struct extent){.depth = depth}, add_to_level, &level);
    tree->order = order;
    struct error ignored;
    struct saving *saved = weigh_groups(cache->savings, &level.groups, tree->progress, &ignored);
    for (uint32_t i = 0; saved && i < level.rows.count; i++)
        remember(cache, level.rows.at[i], saved[i].bytes);
    cache->is_level_tried[depth] = !progress_cancelled(tree->progress);
    free(saved);
    free(level.rows.at);
    groups_free(&level.groups);
}

/* A few screens of rows are quicker one by one than any pass over the whole graph. Beside a
 * trimmer's log all go one by one, since the log's nodes do not cover a row's items. */
static int64_t row_savings(struct visit visit)
{
    enum { FEW = 256 };
    struct savings_cache *cache = (struct savings_cache *)visit.context;
    uint32_t depth = visit_row(visit)->depth;
    bool is_ordering = visit.table->order && visit.table->order->context == cache;
    if (depth && !visit.table->comparison->builds[AFTER]->from_il &&
        depth < COUNT_OF(cache->is_level_tried) && !cache->is_level_tried[depth] &&
        (cache->figures.count > FEW || (is_ordering && depth == 1)) &&
        !progress_cancelled(visit.table->progress))
        weigh_level(visit.table, cache, depth);
    uint32_t known = map_get(&cache->known, hash_join(0, visit.row));
    if (known != MAP_NONE)
        return cache->figures.at[known];
    if (!progress_advance(visit.table->progress, 1))
        return NO_VALUE;
    struct removal removal = {0};
    table_remove(visit.table, visit.row, &removal);
    int64_t bytes = savings_remove(cache->savings, &removal, visit.table->progress);
    if (!progress_cancelled(visit.table->progress))
        remember(cache, visit.row, bytes);
    removal_free(&removal);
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
