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

typedef int64_t item_measure(struct visit visit, const struct build *build, item_id id);

static int64_t sum_items(struct visit visit, enum side side, bool own_only, item_measure *measure)
{
    const struct build *build = visit.table->comparison->builds[side];
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    if (pairs.count == 0)
        return NO_VALUE;
    int64_t sum = 0;
    for (uint32_t i = 0; i < (own_only && !visit.cut ? pairs.own : pairs.count); i++)
        if (pairs.at[i].items[side] != NO_ITEM)
            sum += measure(visit, build, pairs.at[i].items[side]);
    return sum;
}

static int64_t item_part(struct visit visit, const struct build *build, item_id id)
{
    const struct cost_name *name = visit.context;
    return item_cost(build, id, visit.table->comparison->accounting,
                     (enum cost)(name - cost_names));
}

static int64_t item_shared(struct visit visit, const struct build *build, item_id id)
{
    return item_apportioned(build, id, visit.table->comparison->accounting);
}

static int64_t item_is_file(struct visit visit, const struct build *build, item_id id)
{
    (void)visit;
    return build_item(build, id)->role == ROLE_FILE && build_item(build, id)->whole == NO_ITEM;
}

static int64_t part(struct visit visit)
{
    return sum_items(visit, AFTER, true, item_part);
}

static int64_t apportioned(struct visit visit)
{
    return sum_items(visit, AFTER, true, item_shared);
}

static int64_t files(struct visit visit)
{
    int64_t count = sum_items(visit, AFTER, false, item_is_file);
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    bool was_file = pairs.count &&
                    comparison_item(visit.table->comparison, pairs.at[0])->whole == NO_ITEM &&
                    visit_row(visit)->kind == KIND_FILE;
    return count || was_file || visit.row == ROOT_ROW ? count : NO_VALUE;
}

/* A file that its archive did not compress has a packed size for each of its parts, such as a
 * store's assemblies. Any other has one only as a whole, so a row with some of it has NO_VALUE. */
static int64_t packed_size(struct visit visit, enum side side)
{
    const struct comparison *comparison = visit.table->comparison;
    const struct build *build = comparison->builds[side];
    struct tree_pairs pairs = tree_row_pairs(visit.table, visit.row);
    int64_t sum = 0;
    int64_t unmatched = 0;
    for (uint32_t i = 0; i < pairs.count; i++) {
        item_id id = pairs.at[i].items[side];
        item_id file = id == NO_ITEM || id < build->file_count ? id : build_item(build, id)->whole;
        if (file >= build->file_count)
            continue;
        int64_t whole = bundle_file_size(build, file, comparison->accounting);
        int64_t size =
            tree_hides_contents(visit.table) ? whole : comparison_item_size(comparison, side, id);
        if (build->files[file].packed == build->files[file].size) {
            sum += size;
            continue;
        }
        sum += id == file ? build->files[file].packed : 0;
        unmatched += size - (id == file ? whole : 0);
    }
    return unmatched ? NO_VALUE : sum;
}

/* Whether a row is made of whole files or assemblies. Those below have only unpacked sizes. */
static bool has_packed_size(struct visit visit)
{
    const struct row *row = visit_row(visit);
    return files(visit) != NO_VALUE || (row->depth == 1 && row->kind == KIND_ASSEMBLY) ||
           (row->entity != NO_ENTITY &&
            build_entity(row_build(visit.table, visit.row), row->entity)->flags & ENTITY_FOLDER);
}

static int64_t packed(struct visit visit)
{
    return has_packed_size(visit) ? packed_size(visit, AFTER) : NO_VALUE;
}

static int64_t packed_delta(struct visit visit)
{
    int64_t after = packed(visit);
    int64_t before = after == NO_VALUE ? NO_VALUE : packed_size(visit, BEFORE);
    return before == NO_VALUE || (after == 0 && before == 0) ? NO_VALUE : after - before;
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
    struct copies copies = {.known = tree_row_has_copies(visit.table, visit.row)};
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

static const struct column column_assembly = {
    .id = "assembly", .type = COLUMN_TEXT, .text = assembly};
static const struct column column_namespace = {
    .id = "namespace", .type = COLUMN_TEXT, .text = space};
static const struct column column_apportioned = {
    .id = "apportioned", .type = COLUMN_BYTES, .number = apportioned};
static const struct column column_files = {.id = "files",
                                           .title = "files",
                                           .type = COLUMN_COUNT,
                                           .number = files,
                                           .position = 35,
                                           .priority = 5};
static const struct column column_ratio = {.id = "ratio", .type = COLUMN_TEXT, .text = ratio};
static const struct column column_packed = {.id = "packed",
                                            .title = "packed",
                                            .type = COLUMN_BYTES,
                                            .number = packed,
                                            .position = 30,
                                            .priority = 6};
static const struct column column_packed_delta = {.id = "packed_delta",
                                                  .title = "+packed",
                                                  .type = COLUMN_CHANGE,
                                                  .number = packed_delta,
                                                  .position = 31,
                                                  .priority = 6};
static const struct column column_copies = {.id = "copies",
                                            .title = "copies",
                                            .type = COLUMN_COUNT,
                                            .number = copy_count,
                                            .position = 30,
                                            .priority = 2};
static const struct column column_copies_delta = {.id = "copies_delta",
                                                  .title = "+copies",
                                                  .type = COLUMN_COUNT_CHANGE,
                                                  .number = copy_change,
                                                  .position = 31,
                                                  .priority = 2};
static const struct column column_excess = {.id = "excess",
                                            .title = "excess",
                                            .type = COLUMN_BYTES,
                                            .number = excess,
                                            .position = 32,
                                            .priority = 3};

static void add_parts(struct table *table, enum cost first, enum cost end)
{
    for (enum cost cost = first; cost < end; cost++)
        table_add_column(table, (struct column){.id = cost_names[cost].id,
                                                .type = COLUMN_BYTES,
                                                .number = part,
                                                .context = &cost_names[cost]});
}

void tree_add_columns(struct table *table, const struct grouping *grouping)
{
    unsigned traits = comparison_traits(table->comparison);
    bool is_packed = builds_share_trait(table->comparison->builds, BUILD_PACKED);
    bool two = table->comparison->builds[BEFORE];
    bool sized = !(traits & BUILD_GRAPH_ONLY);
    bool has_parts = !two && traits & BUILD_MSTAT;
    table_add_columns(table,
                      (const struct column *[]){&column_depth, &column_kind, &column_assembly,
                                                &column_namespace, &column_name, NULL});
    if (two)
        table_add_columns(table, (const struct column *[]){&column_status, &column_before,
                                                           &column_after, &column_delta,
                                                           &column_self_delta, &column_added,
                                                           &column_removed, &column_resized, NULL});
    else
        table_add_columns(
            table, (const struct column *[]){&column_size, &column_self, &column_items, NULL});
    if (!two && sized)
        table_add_columns(table, (const struct column *[]){&column_share, &column_size_bar, NULL});
    if (has_parts)
        add_parts(table, COST_CODE, COST_PADDING);
    const struct {
        const struct column *column;
        bool is_wanted;
    } others[] = {
        {&column_growth, two && !(traits & BUILD_CHANGES_ONLY)},
        {&column_delta_bar, two},
        {&column_files, traits & BUILD_BUNDLE},
        {&column_ratio, two && traits & BUILD_BUNDLE},
        {&column_packed, is_packed},
        {&column_packed_delta, two && is_packed},
        {&column_copies, grouping->counts_copies},
        {&column_copies_delta, two && grouping->counts_copies},
        {&column_excess, grouping->counts_copies},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].is_wanted)
            table_add_columns(table, (const struct column *[]){others[i].column, NULL});
    /* The columns that only some builds have come last, so that the others keep their places. */
    bool is_lone_program =
        !two && (traits & (BUILD_FROM_TABLES | BUILD_MSTAT | BUILD_BUNDLE)) == BUILD_FROM_TABLES;
    if (is_lone_program || (has_parts && table->comparison->accounting == ACCOUNTING_OWNERS)) {
        add_parts(table, is_lone_program ? COST_CODE : COST_PADDING, COSTS);
        table_add_column(table, column_apportioned);
    }
    table->changes_when_read = grouping->counts_copies;
    table->measure = two ? &column_delta : &column_size;
    table->order = sized ? table->measure : &column_name;
}
