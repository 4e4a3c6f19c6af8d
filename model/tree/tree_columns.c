#include "model/tree/tree_columns.h"

#include "model/table/columns.h"
#include "model/tree/tree.h"

static void write_ancestor(struct visit visit, enum kind kind, struct text *text)
{
    const struct build *build = row_build(visit.table, visit.row);
    entity_id ancestor = build_ancestor(build, visit_row(visit)->entity, kind);
    if (ancestor != NO_ENTITY)
        name_write(build, ancestor, NAME_FULL, text);
}

static void assembly(struct visit visit, struct text *text)
{
    if (!(visit_row(visit)->flags & ROW_MIXED))
        write_ancestor(visit, KIND_ASSEMBLY, text);
}

static void space(struct visit visit, struct text *text)
{
    write_ancestor(visit, KIND_NAMESPACE, text);
}

typedef int64_t item_measure(const struct item *item);

static int64_t sum_items(struct visit visit, enum side side, bool own_only, item_measure *measure)
{
    const struct build *build = visit.table->comparison->builds[side];
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    if (pairs.count == 0)
        return NO_VALUE;
    int64_t sum = 0;
    for (uint32_t i = 0; i < (own_only && !visit.cut ? pairs.own : pairs.count); i++)
        if (pairs.at[i].items[side] != NO_ITEM)
            sum += measure(build_item(build, pairs.at[i].items[side]));
    return sum;
}

static int64_t item_code(const struct item *item)
{
    return item->role == ROLE_METHOD ? item->size - item->gc_info - item->eh_info : 0;
}

static int64_t item_gc_info(const struct item *item)
{
    return item->gc_info;
}

static int64_t item_eh_info(const struct item *item)
{
    return item->eh_info;
}

static int64_t item_packed(const struct item *item)
{
    return item->packed;
}

static int64_t item_is_file(const struct item *item)
{
    return item->role == ROLE_FILE && item->whole == NO_ITEM;
}

static int64_t code(struct visit visit)
{
    return sum_items(visit, AFTER, true, item_code);
}

static int64_t gc_info(struct visit visit)
{
    return sum_items(visit, AFTER, true, item_gc_info);
}

static int64_t eh_info(struct visit visit)
{
    return sum_items(visit, AFTER, true, item_eh_info);
}

static int64_t files(struct visit visit)
{
    int64_t count = sum_items(visit, AFTER, false, item_is_file);
    return count || visit_row(visit)->kind == KIND_FILE || visit.row == ROOT_ROW ? count : NO_VALUE;
}

static int64_t packed(struct visit visit)
{
    return files(visit) == NO_VALUE ? NO_VALUE : sum_items(visit, AFTER, false, item_packed);
}

static int64_t packed_delta(struct visit visit)
{
    int64_t after = sum_items(visit, AFTER, false, item_packed);
    int64_t before = sum_items(visit, BEFORE, false, item_packed);
    return after == NO_VALUE || (after == 0 && before == 0) ? NO_VALUE : after - before;
}

static void ratio(struct visit visit, struct text *text)
{
    const int64_t *size = visit_row(visit)->tally.size;
    if (size[BEFORE])
        text_format(text, "%.4f", (double)size[AFTER] / (double)size[BEFORE]);
}

/* The instantiations of a generic definition. */
struct copies {
    bool known;
    int64_t count[SIDES], largest;
};

static struct copies count_copies(struct visit visit)
{
    struct copies copies = {.known = visit_row(visit)->style == STEP_ALONE};
    if (!copies.known)
        return copies;
    EACH_CHILD(child, visit.table, visit.row) {
        const int64_t *size = table_row(visit.table, child)->tally.size;
        EACH_SIDE(side)
            copies.count[side] += size[side] != 0;
        copies.largest = size[AFTER] > copies.largest ? size[AFTER] : copies.largest;
    }
    return copies;
}

static int64_t copy_count(struct visit visit)
{
    struct copies copies = count_copies(visit);
    return copies.known ? copies.count[AFTER] : NO_VALUE;
}

static int64_t copy_change(struct visit visit)
{
    struct copies copies = count_copies(visit);
    return copies.known ? copies.count[AFTER] - copies.count[BEFORE] : NO_VALUE;
}

static int64_t excess(struct visit visit)
{
    struct copies copies = count_copies(visit);
    return copies.known ? visit_row(visit)->tally.size[AFTER] - copies.largest : NO_VALUE;
}

static const struct column column_assembly = {"assembly", NULL, COLUMN_TEXT, NULL, assembly, 0, 0};
static const struct column column_namespace = {"namespace", NULL, COLUMN_TEXT, NULL, space, 0, 0};
static const struct column column_code = {"code", NULL, COLUMN_BYTES, code, NULL, 0, 0};
static const struct column column_gc_info = {"gc_info", NULL, COLUMN_BYTES, gc_info, NULL, 0, 0};
static const struct column column_eh_info = {"eh_info", NULL, COLUMN_BYTES, eh_info, NULL, 0, 0};
static const struct column column_files = {"files", "files", COLUMN_COUNT, files, NULL, 35, 5};
static const struct column column_ratio = {"ratio", NULL, COLUMN_TEXT, NULL, ratio, 0, 0};
static const struct column column_packed = {"packed", "packed", COLUMN_BYTES, packed, NULL, 30, 6};
static const struct column column_packed_delta = {
    "packed_delta", "+packed", COLUMN_CHANGE, packed_delta, NULL, 31, 6};
static const struct column column_copies = {"copies", "copies", COLUMN_COUNT, copy_count, NULL,
                                            30,       2};
static const struct column column_copies_delta = {
    "copies_delta", "+copies", COLUMN_COUNT_CHANGE, copy_change, NULL, 31, 2};
static const struct column column_excess = {"excess", "excess", COLUMN_BYTES, excess, NULL, 32, 3};

void tree_add_columns(struct table *table, const struct grouping *grouping)
{
    const struct build *before = table->comparison->builds[BEFORE];
    unsigned traits = comparison_traits(table->comparison);
    unsigned shared = table->comparison->builds[AFTER]->traits & (before ? before->traits : ~0U);
    bool two = before != NULL;
    bool sized = !(traits & BUILD_GRAPH_ONLY);
    const struct {
        const struct column *column;
        bool wanted;
    } choices[] = {
        {&column_depth, true},
        {&column_kind, true},
        {&column_assembly, true},
        {&column_namespace, true},
        {&column_name, true},
        {&column_size, !two},
        {&column_self, !two},
        {&column_items, !two},
        {&column_share, !two && sized},
        {&column_size_bar, !two && sized},
        {&column_status, two},
        {&column_before, two},
        {&column_after, two},
        {&column_delta, two},
        {&column_self_delta, two},
        {&column_added, two},
        {&column_removed, two},
        {&column_resized, two},
        {&column_growth, two && !(traits & BUILD_CHANGES_ONLY)},
        {&column_delta_bar, two},
        {&column_code, !two && traits & BUILD_MSTAT},
        {&column_gc_info, !two && traits & BUILD_MSTAT},
        {&column_eh_info, !two && traits & BUILD_MSTAT},
        {&column_files, traits & BUILD_BUNDLE},
        {&column_ratio, two && traits & BUILD_BUNDLE},
        {&column_packed, shared & BUILD_PACKED},
        {&column_packed_delta, two && shared & BUILD_PACKED},
        {&column_copies, grouping->counts_copies},
        {&column_copies_delta, two && grouping->counts_copies},
        {&column_excess, grouping->counts_copies},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i].wanted)
            table_add_columns(table, (const struct column *[]){choices[i].column, NULL});
    table->changes_when_read = grouping->counts_copies;
    table->measure = two ? &column_delta : &column_size;
    table->order = sized ? table->measure : &column_name;
}
