#include "model/compare/comparison.h"

#include "model/base/parallel.h"
#include "model/build/graph.h"
#include "model/compare/node_match.h"

/* An item among several with one key, such as the lambdas of a method. */
struct candidate {
    uint64_t exact; /* tells it from the others */
    uint64_t rank;  /* what the current pass pairs by */
    int64_t size;
    item_id item;
};

typedef VECTOR(struct candidate) candidates;

struct pairing {
    struct comparison *comparison;
    struct identity *paths[SIDES]; /* by entity */
    uint64_t *keys[SIDES];         /* by item */
    bool *skipped[SIDES];          /* by item: it is to be in no pair */
    item_id *next[SIDES];          /* the next item with the same key */
    struct map split[SIDES];       /* from the key of a split item to how it was split */
    VECTOR(struct pair) firsts;    /* the first item of each key */
    candidates candidates[SIDES];
};

static struct identity item_identity(const struct pairing *pairing, enum side side, item_id id)
{
    const struct item *item = build_item(pairing->comparison->builds[side], id);
    if (item_is_from_tables(pairing->comparison->builds[side], id))
        return identity_with(pairing->paths[side][item->entity],
                             hash_join(pairing->paths[side][item->raw].key, item->role));
    return pairing->paths[side][item->raw != NO_ENTITY ? item->raw : item->entity];
}

/* Gives one side its sizes and total. Returns which items are not counted; the caller frees it. */
static bool *measure_side(struct comparison *comparison, enum side side)
{
    const struct build *build = comparison->builds[side];
    bool *skipped = memory_resize(NULL, build->items.count, sizeof *skipped);
    if (comparison->accounting != ACCOUNTING_INPUT)
        comparison->sizes[side] = memory_resize(NULL, build->items.count, sizeof(int64_t));
    for (item_id id = 0; id < build->items.count; id++) {
        int64_t size = item_size(build, id, comparison->accounting);
        skipped[id] = size == NOT_COUNTED;
        size = skipped[id] ? 0 : size;
        comparison->totals[side] += size;
        if (comparison->sizes[side])
            comparison->sizes[side][id] = size;
    }
    return skipped;
}

/* These have the entity of an item with another role. */
static bool is_second_of_entity(const struct item *item)
{
    return item->role == ROLE_PRECOMPILED || item->role == ROLE_PACKING || item_is_attachment(item);
}

/* The parts of two items are comparable only if this is the same for both. */
static uint32_t way_of_splitting(const struct build *build, const struct item *item)
{
    uint16_t flags = build_entity(build, item->entity)->flags;
    return flags & ENTITY_FROM_TABLES ? flags & (ENTITY_FROM_TABLES | ENTITY_STRIPPED)
                                      : item->flags & ITEM_LOGGED;
}

static void identify(void *context, size_t piece, size_t worker)
{
    (void)worker;
    struct pairing *pairing = context;
    enum side side = (enum side)piece;
    const struct build *build = pairing->comparison->builds[side];
    pairing->skipped[side] = measure_side(pairing->comparison, side);
    struct identity *paths = memory_resize(NULL, build->entities.count, sizeof *paths);
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        struct identity outer = {0};
        if (entity->parent != NO_ENTITY)
            outer = paths[entity->parent];
        paths[id] = entity_extend(outer, entity);
    }
    pairing->paths[side] = paths;
    pairing->next[side] = memory_resize(NULL, build->items.count, sizeof(item_id));
    pairing->keys[side] = memory_resize(NULL, build->items.count, sizeof(uint64_t));
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        uint64_t detail =
            item_is_attachment(item) && build->identify_symbol
                ? build->identify_symbol(item_symbol(item)).key
                : hash_join(item->flags & ITEM_INLINED, is_second_of_entity(item) ? item->role : 0);
        if (item_is_in_other_slice(build, id))
            detail = hash_join(detail, hash_bytes(bytes_of(build->slices.other_name)));
        uint64_t key = hash_join(item_identity(pairing, side, id).key, detail);
        pairing->keys[side][id] = key;
        if (item->flags & ITEM_SPLIT && !pairing->skipped[side][id])
            map_add(&pairing->split[side], key, way_of_splitting(build, item));
    }
}

/* Files the items by key, last first, so that each key's list is in the build's order. */
static void gather(struct pairing *pairing, enum side side, struct map *index)
{
    const uint64_t *keys = pairing->keys[side];
    for (uint32_t left = pairing->comparison->builds[side]->items.count; left > 0; left--) {
        item_id id = (item_id)(left - 1);
        if (left > MAP_LOOKAHEAD)
            map_expect(index, keys[id - MAP_LOOKAHEAD]);
        if (pairing->skipped[side][id])
            continue;
        uint32_t group = map_add(index, keys[id], pairing->firsts.count);
        if (group == pairing->firsts.count)
            VECTOR_PUSH(pairing->firsts, (struct pair){{NO_ITEM, NO_ITEM}});
        pairing->next[side][id] = pairing->firsts.at[group].items[side];
        pairing->firsts.at[group].items[side] = id;
    }
}

/* The split items of `side` that the other build has whole, or split in another way. */
static struct map find_split_on_one_side(const struct pairing *pairing, enum side side)
{
    struct map split_on_one_side = {0};
    enum side other = other_side(side);
    for (item_id id = 0; id < pairing->comparison->builds[other]->items.count; id++) {
        uint64_t key = pairing->keys[other][id];
        uint32_t how = map_get(&pairing->split[side], key);
        if (how != MAP_NONE && how != map_get(&pairing->split[other], key))
            map_add(&split_on_one_side, key, id);
    }
    return split_on_one_side;
}

/* Gives the bytes of parts back to their whole where the other build has no parts to compare them
 * with. */
static void rejoin_split_on_one_side(struct pairing *pairing, enum side side)
{
    struct map split_on_one_side = find_split_on_one_side(pairing, side);
    if (split_on_one_side.count == 0)
        return;
    struct comparison *comparison = pairing->comparison;
    const struct build *build = comparison->builds[side];
    int64_t *sizes = memory_zeroed(build->items.count, sizeof *sizes);
    for (item_id id = 0; id < build->items.count; id++) {
        item_id whole = build_item(build, id)->whole;
        bool rejoins =
            whole != NO_ITEM && map_get(&split_on_one_side, pairing->keys[side][whole]) != MAP_NONE;
        sizes[rejoins ? whole : id] += comparison_item_size(comparison, side, id);
        pairing->skipped[side][id] |= rejoins;
    }
    free(comparison->sizes[side]);
    comparison->sizes[side] = sizes;
    map_free(&split_on_one_side);
}

/* Remembers renumbered containers, so that what was removed from one is still shown in it. */
static void note_renumbering(struct pairing *pairing, struct pair pair)
{
    const struct build *const *builds = pairing->comparison->builds;
    entity_id before = build_item(builds[BEFORE], pair.items[BEFORE])->entity;
    entity_id after = build_item(builds[AFTER], pair.items[AFTER])->entity;
    while (before != NO_ENTITY && after != NO_ENTITY &&
           pairing->paths[BEFORE][before].serial != pairing->paths[AFTER][after].serial) {
        const struct entity *old = build_entity(builds[BEFORE], before);
        const struct entity *new = build_entity(builds[AFTER], after);
        bool contains = old->kind == KIND_TYPE || old->kind == KIND_FILE || old->kind == KIND_GROUP;
        if (contains && old->key == new->key && !(old->flags & ENTITY_INSTANCE)) {
            struct map *renumbered = pairing->comparison->renumbered;
            map_add(&renumbered[BEFORE], identity_exact(pairing->paths[BEFORE][before]),
                    new->serial);
            map_add(&renumbered[AFTER], identity_exact(pairing->paths[AFTER][after]), old->serial);
        }
        before = old->parent;
        after = new->parent;
    }
}

static void add_pair(struct pairing *pairing, struct pair pair)
{
    VECTOR_PUSH(pairing->comparison->pairs, pair);
    if (pair.items[BEFORE] != NO_ITEM && pair.items[AFTER] != NO_ITEM)
        note_renumbering(pairing, pair);
}

static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;
    if (a->rank != b->rank)
        return ORDER_OF(a->rank, b->rank);
    return a->size != b->size ? ORDER_OF(b->size, a->size) : ORDER_OF(a->exact, b->exact);
}

enum likeness { SAME_NAME = 1, SAME_SIZE = 2 };

static void rank_candidates(struct pairing *pairing, unsigned likeness)
{
    EACH_SIDE(side) {
        candidates *list = &pairing->candidates[side];
        for (uint32_t i = 0; i < list->count; i++)
            list->at[i].rank = hash_join(likeness & SAME_NAME ? list->at[i].exact : 0,
                                         likeness & SAME_SIZE ? (uint64_t)list->at[i].size : 0);
        VECTOR_SORT(*list, compare_candidates);
    }
}

/* Pairs the candidates that are alike in that way, and keeps the rest. */
static void pair_alike(struct pairing *pairing, unsigned likeness)
{
    candidates *before = &pairing->candidates[BEFORE];
    candidates *after = &pairing->candidates[AFTER];
    if (before->count == 0 || after->count == 0)
        return;
    rank_candidates(pairing, likeness);
    uint32_t b = 0;
    uint32_t a = 0;
    uint32_t kept[SIDES] = {0};
    while (b < before->count || a < after->count) {
        int order = b == before->count  ? 1
                    : a == after->count ? -1
                                        : ORDER_OF(before->at[b].rank, after->at[a].rank);
        if (order == 0)
            add_pair(pairing, (struct pair){{before->at[b++].item, after->at[a++].item}});
        else if (order < 0)
            before->at[kept[BEFORE]++] = before->at[b++];
        else
            after->at[kept[AFTER]++] = after->at[a++];
    }
    before->count = kept[BEFORE];
    after->count = kept[AFTER];
}

static void pair_candidates(struct pairing *pairing, struct pair first)
{
    uint64_t names[SIDES] = {0};
    EACH_SIDE(side) {
        for (item_id id = first.items[side]; id != NO_ITEM; id = pairing->next[side][id]) {
            const struct build *build = pairing->comparison->builds[side];
            struct bytes symbol = item_symbol(build_item(build, id));
            uint64_t exact = hash_join(item_identity(pairing, side, id).serial, hash_bytes(symbol));
            int64_t size = id < build->file_count
                               ? build->files[id].size
                               : comparison_item_size(pairing->comparison, side, id);
            VECTOR_PUSH(pairing->candidates[side], (struct candidate){exact, 0, size, id});
            names[side] += exact;
        }
    }
    /* If the names are the same set, nothing was renumbered. Otherwise a number may have passed
     * to a neighbour, and an unchanged size says more than an unchanged name. */
    pair_alike(pairing, SAME_NAME | SAME_SIZE);
    if (names[BEFORE] != names[AFTER])
        pair_alike(pairing, SAME_SIZE);
    pair_alike(pairing, SAME_NAME);
    pair_alike(pairing, 0);
    EACH_SIDE(side) {
        for (uint32_t i = 0; i < pairing->candidates[side].count; i++) {
            struct pair alone = {{NO_ITEM, NO_ITEM}};
            alone.items[side] = pairing->candidates[side].at[i].item;
            add_pair(pairing, alone);
        }
        pairing->candidates[side].count = 0;
    }
}

static bool has_several(const struct pairing *pairing, struct pair first, enum side side)
{
    return first.items[side] != NO_ITEM && pairing->next[side][first.items[side]] != NO_ITEM;
}

static void pair_items(struct comparison *comparison)
{
    struct pairing pairing = {.comparison = comparison};
    parallel_for(SIDES, identify, &pairing);
    struct map index = {0};
    size_t expected = (size_t)comparison->builds[AFTER]->items.count * 9 / 8;
    map_reserve(&index, expected);
    VECTOR_RESERVE(pairing.firsts, expected);
    EACH_SIDE(side) {
        rejoin_split_on_one_side(&pairing, other_side(side));
        gather(&pairing, other_side(side), &index);
    }
    map_free(&index);
    VECTOR_RESERVE(comparison->pairs, expected);
    for (uint32_t left = pairing.firsts.count; left > 0; left--) {
        struct pair first = pairing.firsts.at[left - 1];
        if (has_several(&pairing, first, BEFORE) || has_several(&pairing, first, AFTER))
            pair_candidates(&pairing, first);
        else
            add_pair(&pairing, first);
    }
    free(pairing.firsts.at);
    EACH_SIDE(side) {
        free(pairing.paths[side]);
        free(pairing.keys[side]);
        free(pairing.skipped[side]);
        free(pairing.next[side]);
        free(pairing.candidates[side].at);
        map_free(&pairing.split[side]);
    }
}

enum accounting accounting_for(const struct build *const builds[SIDES], enum measure measure)
{
    if (measure == MEASURE_PACKED)
        return ACCOUNTING_PACKED;
    enum accounting accounting = measure == MEASURE_MSTAT ? ACCOUNTING_INPUT : ACCOUNTING_OWNERS;
    EACH_SIDE(side)
        if (builds[side] && build_accounting(builds[side]) < accounting)
            accounting = build_accounting(builds[side]);
    /* Symbols and tables give some bytes to different owners. */
    if (accounting == ACCOUNTING_OWNERS && builds[BEFORE] && builds[AFTER] &&
        (builds[BEFORE]->traits ^ builds[AFTER]->traits) & BUILD_FROM_TABLES)
        return ACCOUNTING_SECTIONS;
    return accounting;
}

const char *comparison_measure_name(const struct comparison *comparison)
{
    unsigned traits = comparison_traits(comparison);
    return comparison->accounting == ACCOUNTING_PACKED  ? "packed"
           : comparison->accounting != ACCOUNTING_INPUT ? "file"
           : traits & BUILD_MSTAT                       ? "mstat"
           : traits & BUILD_CHANGES_ONLY                ? "changed rows"
           : traits & BUILD_MEMORY_SIZES                ? "memory"
                                                        : "file";
}

static struct comparison *start_comparison(const struct build *before, const struct build *after,
                                           enum accounting accounting)
{
    struct comparison *comparison = memory_zeroed(1, sizeof *comparison);
    comparison->references = 1;
    comparison->accounting = accounting;
    comparison->builds[BEFORE] = build_retain(before);
    comparison->builds[AFTER] = build_retain(after);
    return comparison;
}

const struct comparison *comparison_new(const struct build *before, const struct build *after,
                                        enum accounting accounting)
{
    struct comparison *comparison = start_comparison(before, after, accounting);
    if (before) {
        pair_items(comparison);
        match_nodes(comparison);
        return comparison;
    }
    bool *skipped = measure_side(comparison, AFTER);
    VECTOR_RESERVE(comparison->pairs, after->items.count);
    for (item_id id = 0; id < after->items.count; id++)
        if (!skipped[id])
            VECTOR_PUSH(comparison->pairs, (struct pair){{NO_ITEM, id}});
    free(skipped);
    return comparison;
}

const struct comparison *comparison_alone(const struct comparison *comparison, enum side side)
{
    return comparison->builds[BEFORE]
               ? comparison_new(NULL, comparison->builds[side], comparison->accounting)
               : comparison_retain(comparison);
}

const struct comparison *comparison_of_sizes(const struct comparison *alone, int64_t *sizes)
{
    struct comparison *comparison = start_comparison(NULL, alone->builds[AFTER], alone->accounting);
    comparison->sizes[AFTER] = sizes;
    for (item_id id = 0; id < alone->builds[AFTER]->items.count; id++) {
        comparison->totals[AFTER] += sizes[id];
        if (sizes[id])
            VECTOR_PUSH(comparison->pairs, (struct pair){{NO_ITEM, id}});
    }
    return comparison;
}

const struct comparison *comparison_swapped(const struct comparison *old)
{
    struct comparison *comparison =
        start_comparison(old->builds[AFTER], old->builds[BEFORE], old->accounting);
    EACH_SIDE(side) {
        const struct build *build = comparison->builds[side];
        enum side was = other_side(side);
        comparison->totals[side] = old->totals[was];
        comparison->renumbered[side] = map_copy(&old->renumbered[was]);
        if (old->sizes[was])
            comparison->sizes[side] =
                memory_copy(old->sizes[was], build->items.count, sizeof(int64_t));
        if (old->unshared[was])
            comparison->unshared[side] =
                memory_copy(old->unshared[was], build->graph->node_count, sizeof(bool));
    }
    VECTOR_RESERVE(comparison->pairs, old->pairs.count);
    for (uint32_t i = 0; i < old->pairs.count; i++) {
        const item_id *items = old->pairs.at[i].items;
        VECTOR_PUSH(comparison->pairs, (struct pair){{items[AFTER], items[BEFORE]}});
    }
    return comparison;
}

const struct comparison *comparison_retain(const struct comparison *comparison)
{
    if (comparison)
        ((struct comparison *)comparison)->references++;
    return comparison;
}

void comparison_release(const struct comparison *shared)
{
    struct comparison *comparison = (struct comparison *)shared;
    if (!comparison || --comparison->references > 0)
        return;
    free(comparison->pairs.at);
    EACH_SIDE(side) {
        build_release(comparison->builds[side]);
        free(comparison->sizes[side]);
        free(comparison->unshared[side]);
        map_free(&comparison->renumbered[side]);
    }
    free(comparison);
}

unsigned comparison_traits(const struct comparison *comparison)
{
    const struct build *before = comparison->builds[BEFORE];
    return comparison->builds[AFTER]->traits | (before ? before->traits : 0);
}
