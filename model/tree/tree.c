#include "model/tree/tree.h"

#include "model/build/inputs.h"
#include "model/tree/tally.h"
#include "model/tree/tree_columns.h"

/* A row holds a range of the tree's pairs. Filling it splits that range among its children. */
struct tree_row {
    struct row row;
    uint32_t first_pair, pair_count;
    uint32_t own_count; /* the first of them, which are in no child */
    enum step_style style;
    bool is_in_file; /* a row of a bundle's file is above it */
};

struct tree {
    struct table table;
    struct tree_query query;
    struct tally_rules rules;
    struct bytes heading; /* that the root stands for, if any */
    struct map anchors[SIDES];
    bool several_anchors;
    VECTOR(struct pair) pairs;
    uint8_t *buckets;    /* beside `pairs` */
    struct map children; /* of the row being filled, by key */
};

static struct tree_row *tree_row(const struct table *table, row_id id)
{
    return (struct tree_row *)(void *)table->rows + id;
}

/* Drops the steps that lead to the tree's root. Overloads keep a row each, as do the namespaces
 * below one; the parts of a namespace are told apart by their assemblies. */
static void start_at_anchor(const struct tree *tree, enum side side, struct path *path)
{
    const struct build *build = tree->table.comparison->builds[side];
    uint32_t at = 0;
    while (at < path->count && !anchors_have(&tree->anchors[side], path->steps[at].entity))
        at++;
    if (at == path->count)
        return;
    const struct entity *anchor = build_entity(build, path->steps[at].entity);
    bool is_namespace = anchor->kind == KIND_NAMESPACE;
    bool is_root =
        is_namespace && bytes_is(entity_text(anchor), table_row(&tree->table, ROOT_ROW)->label);
    bool keeps_anchor = tree->several_anchors && !is_root;
    bool keeps_above = tree->several_anchors && is_namespace;
    if (keeps_anchor && !is_namespace)
        path->steps[at].salt = build_path_identity(build, anchor->parent).key;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < path->count; i++)
        if (i > at || (i == at ? keeps_anchor : keeps_above || path->steps[i].entity == NO_ENTITY))
            path->steps[kept++] = path->steps[i];
    path->count = kept;
}

static void start_below_heading(struct bytes heading, struct path *path)
{
    for (uint32_t at = 0; at < path->count; at++) {
        if (path->steps[at].entity == NO_ENTITY && bytes_equal(path->steps[at].text, heading)) {
            path->count -= at + 1;
            memmove(path->steps, path->steps + at + 1, path->count * sizeof path->steps[0]);
            return;
        }
    }
}

static void find_path(const struct tree *tree, uint32_t index, struct path *path)
{
    const struct comparison *comparison = tree->table.comparison;
    const struct filter *filter = &tree->query.filter;
    struct pair pair = tree->pairs.at[index];
    uint8_t bucket = tree->buckets[index];
    enum side side = pair_side(pair);
    path->count = 0;
    path->newest = comparison->builds[AFTER];
    if (bucket == BUCKET_FILTERED)
        path_add_heading(path, STEP_REST, BYTES(FILTERED_HEADING));
    else if (bucket < filter->category_count)
        path_add_heading(path, STEP_TEXT, bytes_of(filter->categories[bucket].name));
    else if (filter->category_count)
        path_add_heading(path, STEP_REST, BYTES(UNCATEGORISED_HEADING));
    if (bucket != BUCKET_FILTERED)
        tree->query.grouping->add_steps(comparison->builds[side], comparison_item(comparison, pair),
                                        path);
    if (tree->heading.size)
        start_below_heading(tree->heading, path);
    else if (tree->anchors[side].count)
        start_at_anchor(tree, side, path);
}

static uint64_t step_key(const struct comparison *comparison, enum side side, struct step step)
{
    if (step.entity == NO_ENTITY)
        return hash_join(hash_bytes(step.text), step.style);
    const struct build *build = comparison->builds[side];
    const struct entity *entity = build_entity(build, step.entity);
    uint32_t serial = entity->serial;
    if (side == BEFORE && (serial || entity->kind == KIND_FILE)) {
        uint64_t path = identity_exact(build_path_identity(build, step.entity));
        uint32_t renumbered = map_get(&comparison->renumbered[BEFORE], path);
        serial = renumbered == MAP_NONE ? serial : renumbered;
    }
    uint64_t kind = step.style == STEP_INSTANCE_TYPE ? KIND_TYPE : entity->kind;
    return hash_join(entity->key ^ step.salt, kind << 32 | serial);
}

/* Makes `step` what the row stands for. */
static void describe(struct tree *tree, row_id id, enum side side, struct step step)
{
    struct row *row = table_row(&tree->table, id);
    row->side = side;
    row->entity = step.entity;
    tree_row(&tree->table, id)->style = step.style;
    const struct build *build = tree->table.comparison->builds[side];
    if (step.style == STEP_REST ||
        (step.entity != NO_ENTITY && build_entity(build, step.entity)->flags & ENTITY_SAVING))
        row->flags |= ROW_LAST;
    if (step.entity == NO_ENTITY && !row->label)
        row->label = arena_copy(&tree->table.arena, step.text).at;
    else if (step.style == STEP_INSTANCE_TYPE)
        row->kind = KIND_TYPE;
    else if (step.entity != NO_ENTITY)
        row->kind = build_entity(build, step.entity)->kind;
}

static uint64_t assembly_key(const struct build *build, entity_id entity)
{
    entity_id assembly = build_ancestor(build, entity, KIND_ASSEMBLY);
    return assembly == NO_ENTITY ? 0 : build_entity(build, assembly)->key;
}

/* Counts a pair into a row. `is_own` if its path ends there. */
static void include(struct tree *tree, row_id id, struct pair pair, bool is_own)
{
    struct tree_row *own = tree_row(&tree->table, id);
    struct row *row = &own->row;
    struct tally tally;
    enum visibility visibility = tally_pair(&tree->rules, pair, &tally);
    const struct item *item = comparison_item(tree->table.comparison, pair);
    if (item->layer == LAYER_CONTENTS && tree->rules.counts_files && !own->is_in_file) {
        row->flags |= tally_change(&tally) ? ROW_CHANGED_INSIDE : 0;
        tally = (struct tally){.size = {tally.size[BEFORE], tally.size[AFTER]}};
    }
    tally_add(&row->tally, &tally);
    if (own->pair_count == 0 || visibility < row->visibility)
        row->visibility = visibility;
    if (!(item->flags & ITEM_INLINED))
        row->flags &= (uint16_t)~ROW_INLINED;
    else if (own->pair_count == 0)
        row->flags |= ROW_INLINED;
    own->pair_count++;
    if (!is_own) {
        row->inner = visibility < row->inner ? visibility : row->inner;
        return;
    }
    own->own_count++;
    EACH_SIDE(side)
        row->self[side] += tally.size[side];
    if (item->flags & ITEM_UNREAD && row->kind == KIND_FILE)
        row->flags |= ROW_UNREAD;
}

/* The child of `parent` that `step` names, made if need be. */
static row_id find_child(struct tree *tree, row_id parent, enum side side, struct step step)
{
    struct table *table = &tree->table;
    uint64_t key = step_key(table->comparison, side, step);
    row_id child = (row_id)map_add(&tree->children, key, table->row_count);
    if (child == table->row_count) {
        table_add_row(table, parent, NO_ROW, KIND_GROUP);
        table_row(table, child)->key = key;
        tree_row(table, child)->is_in_file =
            tree_row(table, parent)->is_in_file || table_row(table, parent)->kind == KIND_FILE;
        describe(tree, child, side, step);
    }
    struct row *row = table_row(table, child);
    if (row->entity != NO_ENTITY && (row->entity != step.entity || row->side != side)) {
        if (assembly_key(row_build(table, child), row->entity) !=
            assembly_key(table->comparison->builds[side], step.entity))
            row->flags |= ROW_MIXED;
        if (side > row->side)
            describe(tree, child, side, step);
    }
    return child;
}

/* Where one pair goes when a row's range is split. */
struct move {
    struct pair pair;
    row_id child;
    uint8_t bucket;
    bool is_own;
};

static void split_range(struct tree *tree, row_id first_child, uint32_t start,
                        const struct move *moves, uint32_t count)
{
    struct table *table = &tree->table;
    struct next_pair {
        uint32_t own, other;
    } *next = memory_resize(NULL, table->row_count - first_child, sizeof *next);
    for (row_id id = first_child; id < table->row_count; id++) {
        struct tree_row *row = tree_row(table, id);
        row->first_pair = start;
        next[id - first_child] = (struct next_pair){start, start + row->own_count};
        start += row->pair_count;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct next_pair *child = &next[moves[i].child - first_child];
        uint32_t to = moves[i].is_own ? child->own++ : child->other++;
        tree->pairs.at[to] = moves[i].pair;
        tree->buckets[to] = moves[i].bucket;
    }
    free(next);
}

/* Below the top rows, items and their entities are scattered through memory. */
static void expect_pairs(const struct tree *tree, uint32_t index, uint32_t end)
{
    enum { AHEAD = 8 };
    const struct comparison *comparison = tree->table.comparison;
    if (index + 2 * AHEAD < end)
        __builtin_prefetch(comparison_item(comparison, tree->pairs.at[index + 2 * AHEAD]));
    if (index + AHEAD < end) {
        struct pair pair = tree->pairs.at[index + AHEAD];
        __builtin_prefetch(&build_entity(comparison->builds[pair_side(pair)],
                                         comparison_item(comparison, pair)->entity)
                                ->parent);
    }
}

static void fill(struct table *table, row_id parent)
{
    struct tree *tree = (struct tree *)table;
    const struct tree_row *row = tree_row(table, parent);
    uint32_t depth = row->row.depth;
    uint32_t start = row->first_pair + row->own_count;
    uint32_t count = row->pair_count - row->own_count;
    row_id first_child = (row_id)table->row_count;
    struct move *moves = memory_resize(NULL, count, sizeof *moves);
    struct path path;
    for (uint32_t i = 0; i < count && progress_step(table->progress, i); i++) {
        struct pair pair = tree->pairs.at[start + i];
        expect_pairs(tree, start + i, start + count);
        find_path(tree, start + i, &path);
        row_id child = find_child(tree, parent, pair_side(pair), path.steps[depth]);
        moves[i] = (struct move){pair, child, tree->buckets[start + i], path.count == depth + 1};
        include(tree, child, pair, moves[i].is_own);
    }
    if (!progress_cancelled(table->progress))
        split_range(tree, first_child, start, moves, count);
    map_clear(&tree->children);
    free(moves);
}

static void write_name(struct table *table, row_id id, enum name_form form, struct text *text)
{
    const struct row *row = table_row(table, id);
    enum step_style style = tree_row(table, id)->style;
    if (style == STEP_INSTANCE_TYPE) {
        name_write_instance_type(row_build(table, id), row->entity, form, text);
        return;
    }
    size_t start = text->size;
    bool alone = style == STEP_ALONE && form == NAME_LABEL;
    name_write(row_build(table, id), row->entity, alone ? NAME_FULL : form, text);
    if (alone && (row->kind == KIND_TYPE || row->kind == KIND_METHOD))
        name_shorten(text, start);
}

struct tree_pairs tree_row_pairs(const struct table *table, row_id id)
{
    const struct tree_row *row = tree_row(table, id);
    return (struct tree_pairs){((const struct tree *)table)->pairs.at + row->first_pair,
                               row->pair_count, row->own_count};
}

bool tree_hides_contents(const struct table *table)
{
    return ((const struct tree *)table)->rules.hides_contents;
}

bool tree_row_has_copies(const struct table *table, row_id id)
{
    return tree_row(table, id)->style == STEP_ALONE;
}

/* What tells a row from others of its name: its file, as many have a #Strings or a .text, or else
 * its assembly, where its parent has several. NULL if it needs neither. */
static const struct entity *place_of(const struct table *table, row_id id)
{
    const struct row *row = table_row(table, id);
    bool is_part = tree_row(table, id)->style == STEP_ALONE && row->kind != KIND_FILE &&
                   row->kind != KIND_TYPE && row->kind != KIND_METHOD && row->kind != KIND_FIELD;
    entity_id file =
        is_part ? build_ancestor(row_build(table, id), row->entity, KIND_FILE) : NO_ENTITY;
    if (file != NO_ENTITY)
        return build_entity(row_build(table, id), file);
    return id != ROOT_ROW && table_row(table, row->parent)->flags & ROW_MIXED
               ? row_assembly(table, id)
               : NULL;
}

/* Whether the row is a method whose code counts under another. It may have metadata of its own. */
static bool has_only_shared_body(const struct table *table, struct tree_pairs pairs)
{
    if (pairs.own != pairs.count)
        return false;
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < pairs.count; i++) {
        const struct item *item = comparison_item(table->comparison, pairs.at[i]);
        if (item->flags & ITEM_SHARED_BODY)
            bodies++;
        else if (!item_is_attachment(item))
            return false;
    }
    return bodies == 1;
}

static void write_remark(struct table *table, row_id id, struct text *text)
{
    const struct row *row = table_row(table, id);
    const struct entity *place = place_of(table, id);
    if (row->flags & ROW_INLINED && row->kind == KIND_METHOD &&
        !(comparison_traits(table->comparison) & BUILD_GRAPH_ONLY))
        text_add_string(text, "inlined, 0 bytes");
    else if (has_only_shared_body(table, tree_row_pairs(table, id)))
        text_add_string(text, "shares another's body");
    else if (place)
        text_format(text, "in %.*s", BYTES_PRINT(entity_text(place)));
}

static void select_row(struct table *table, row_id row, struct selection *selection)
{
    struct tree_pairs pairs = tree_row_pairs(table, row);
    for (uint32_t i = 0; i < pairs.count; i++)
        selection_add_pair(selection, pairs.at[i]);
}

static void select_own(struct table *table, row_id row, struct selection *selection)
{
    struct tree_pairs pairs = tree_row_pairs(table, row);
    for (uint32_t i = 0; i < pairs.own; i++)
        selection_add_pair(selection, pairs.at[i]);
}

static void release(struct table *table)
{
    struct tree *tree = (struct tree *)table;
    free(tree->pairs.at);
    free(tree->buckets);
    map_free(&tree->children);
    EACH_SIDE(side)
        map_free(&tree->anchors[side]);
}

static const struct table_class tree_class = {.table_size = sizeof(struct tree),
                                              .row_size = sizeof(struct tree_row),
                                              .select_own = select_own,
                                              .fill = fill,
                                              .name = write_name,
                                              .remark = write_remark,
                                              .select = select_row,
                                              .release = release};

static void describe_root(struct tree *tree, const struct selection *root)
{
    struct row *row = table_row(&tree->table, ROOT_ROW);
    row->label = root ? arena_copy(&tree->table.arena, text_bytes(&root->name)).at : "Total";
    if (!root)
        return;
    row->kind = root->kind == KIND_NODE ? KIND_GROUP : root->kind;
    tree->several_anchors = root->several;
    if (root->is_heading)
        tree->heading = bytes_of(row->label);
    EACH_SIDE(side) {
        if (!tree->table.comparison->builds[side])
            continue;
        tree->anchors[side] = map_copy(&root->anchors[side]);
        for (uint32_t i = 0; i < root->anchors[side].capacity; i++) {
            entity_id anchor = (entity_id)root->anchors[side].slots[i].value;
            if (anchor == NO_ENTITY)
                continue;
            if (row->entity != NO_ENTITY &&
                assembly_key(row_build(&tree->table, ROOT_ROW), row->entity) !=
                    assembly_key(tree->table.comparison->builds[side], anchor))
                row->flags |= ROW_MIXED;
            row->entity = anchor;
            row->side = side;
        }
    }
}

/* Takes the pairs that are not outside, those of the root itself first. */
static void take_pairs(struct tree *tree, const uint8_t *buckets)
{
    const struct comparison *comparison = tree->table.comparison;
    bool anchored = tree->heading.size || tree->anchors[BEFORE].count || tree->anchors[AFTER].count;
    VECTOR_RESERVE(tree->pairs, comparison->pairs.count);
    tree->buckets = memory_resize(NULL, comparison->pairs.count, 1);
    struct path path;
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        if (buckets[i] == BUCKET_OUTSIDE ||
            (tree->rules.hides_contents &&
             comparison_item(comparison, comparison->pairs.at[i])->layer == LAYER_CONTENTS))
            continue;
        uint32_t last = tree->pairs.count++;
        tree->pairs.at[last] = comparison->pairs.at[i];
        tree->buckets[last] = buckets[i];
        if (anchored)
            find_path(tree, last, &path);
        if (anchored && path.count == 0) {
            include(tree, ROOT_ROW, comparison->pairs.at[i], true);
            uint32_t front = tree_row(&tree->table, ROOT_ROW)->own_count - 1;
            tree->pairs.at[last] = tree->pairs.at[front];
            tree->buckets[last] = tree->buckets[front];
            tree->pairs.at[front] = comparison->pairs.at[i];
            tree->buckets[front] = buckets[i];
        }
    }
}

/* The top rows are always wanted, so the root is their sum and no pair is measured twice. */
static void fill_root(struct tree *tree)
{
    struct table *table = &tree->table;
    bool only_inlined = tree_row(table, ROOT_ROW)->own_count == 0 ||
                        table_row(table, ROOT_ROW)->flags & ROW_INLINED;
    tree_row(table, ROOT_ROW)->pair_count = tree->pairs.count;
    fill(table, ROOT_ROW);
    struct row *root = table_row(table, ROOT_ROW);
    for (row_id id = root->first_child; id != NO_ROW; id = table_row(table, id)->next) {
        const struct row *child = table_row(table, id);
        tally_add(&root->tally, &child->tally);
        root->inner = child->visibility < root->inner ? child->visibility : root->inner;
        only_inlined = only_inlined && child->flags & ROW_INLINED;
        root->flags |= child->flags & ROW_CHANGED_INSIDE;
    }
    root->flags = (uint16_t)((root->flags & (ROW_MIXED | ROW_CHANGED_INSIDE)) | ROW_FILLED |
                             (only_inlined && tree->pairs.count ? ROW_INLINED : 0));
    root->visibility = LISTED;
}

bool tree_can_group(const struct comparison *comparison, const struct grouping *grouping)
{
    if (grouping->whole_file && comparison_traits(comparison) & BUILD_MSTAT)
        return comparison->accounting != ACCOUNTING_INPUT;
    EACH_SIDE(side)
        if (grouping->needs && comparison->builds[side] &&
            !(comparison->builds[side]->traits & grouping->needs))
            return false;
    return true;
}

static bool lacks_packages(const struct comparison *comparison)
{
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        if (build && !inputs_have_packages(build->inputs))
            return true;
    }
    return false;
}

struct table *tree_new(const struct comparison *comparison, const struct tree_query *query,
                       const struct selection *root, struct progress *progress, struct error *error)
{
    const struct grouping *grouping = query->grouping ? query->grouping : &groupings[0];
    if (!tree_can_group(comparison, grouping) ||
        (grouping->needs_packages && lacks_packages(comparison))) {
        error_format(error, "grouping by %s needs %s%s", grouping->name, grouping->needs_text,
                     comparison->builds[BEFORE] ? ", for both builds" : "");
        EACH_SIDE(side)
            if (grouping->whole_file && comparison->builds[side] &&
                comparison->builds[side]->binary_problem)
                error_format(error, "%s", comparison->builds[side]->binary_problem);
        return NULL;
    }
    uint8_t *buckets = filter_apply(&query->filter, comparison, root, progress, error);
    if (!buckets)
        return NULL;
    struct tree *tree = table_new(&tree_class, comparison);
    tree->query = *query;
    tree->query.grouping = grouping;
    bool counts_files =
        comparison_traits(comparison) & BUILD_BUNDLE && !root && !tree_query_reads_contents(query);
    tree->rules = (struct tally_rules){.comparison = comparison,
                                       .lists_all = query->all || !comparison->builds[BEFORE],
                                       .counts_files = counts_files,
                                       .hides_contents = counts_files && !query->opens_files};
    tree->table.progress = progress;
    describe_root(tree, root);
    take_pairs(tree, buckets);
    fill_root(tree);
    tree_add_columns(&tree->table, grouping);
    free(buckets);
    if (!progress_cancelled(progress))
        return &tree->table;
    table_free(&tree->table);
    return NULL;
}

static bool holds(const struct table *table, row_id row, enum side side, item_id item)
{
    struct tree_pairs pairs = tree_row_pairs(table, row);
    for (uint32_t i = 0; i < pairs.count; i++)
        if (pairs.at[i].items[side] == item)
            return true;
    return false;
}

row_id tree_find_item(struct table *table, enum side side, item_id item)
{
    row_id found = NO_ROW;
    for (row_id row = ROOT_ROW; row != NO_ROW;) {
        if (holds(table, row, side, item)) {
            found = row;
            row = table_first_child(table, row);
        } else {
            row = table_row(table, row)->next;
        }
    }
    return found;
}
