#include "model/causes/file_causes.h"

#include "model/build/packages.h"
#include "model/causes/cause_rows.h"
#include "model/causes/surplus.h"

/* One build's side of the search. */
struct file_side {
    struct surplus_search search;
    struct map paths; /* the keys of its files' paths, which leave out fingerprints */
    const char **sentences;
};

static uint64_t path_key(const struct surplus_search *search, uint32_t file)
{
    return build_path_identity(search->build, search->shipped->files.at[file].entity).key;
}

/* A package that has come is the cause of its files, in whatever languages they are. */
static bool came_with_package(const struct file_side *own, const struct file_side *other,
                              uint32_t file)
{
    const struct build *build = own->search.build;
    const struct inputs *others = other->search.build->inputs;
    struct provenance from = packages_provenance(build, build->shipped->files.at[file].entity);
    return from.origin == ORIGIN_PACKAGE && inputs_have_packages(others) &&
           inputs_find(others, INPUT_PACKAGE, build->inputs->all.at[from.package].name) == NO_INPUT;
}

/* The variants of that kind that a build has. The caller frees it. */
static struct map variants_of(const struct file_side *side, const struct surplus_kind *kind)
{
    struct map variants = {0};
    struct bytes variant;
    for (uint32_t i = 0; i < side->search.shipped->files.count; i++)
        if (surplus_has(&side->search, kind, i, &variant))
            map_add(&variants, hash_bytes(variant), 0);
    return variants;
}

/* A leftover and the file that has replaced it differ only in a fingerprint or an ending. Either
 * may be the one that pairs with the other build's file, so both have the cause. */
static void add_namesakes(const struct file_side *own, struct surplus *surplus)
{
    struct map keys = {0};
    for (uint32_t i = 0; i < surplus->files.count; i++)
        map_add(&keys, path_key(&own->search, surplus->files.at[i]), 0);
    for (uint32_t i = 0; keys.count && i < own->search.shipped->files.count; i++)
        if (map_get(&keys, path_key(&own->search, i)) != MAP_NONE)
            VECTOR_PUSH(surplus->files, i);
    map_free(&keys);
}

static void find_kind(struct file_causes *causes, const struct file_side sides[SIDES],
                      enum side side, const struct surplus_kind *kind)
{
    const struct file_side *own = &sides[side];
    const struct file_side *other = &sides[other_side(side)];
    struct map others = variants_of(other, kind);
    struct surplus surplus = {.kind = kind};
    struct bytes variant;
    for (uint32_t i = 0; i < own->search.shipped->files.count; i++)
        if (!own->sentences[i] && surplus_has(&own->search, kind, i, &variant) &&
            map_get(&others, hash_bytes(variant)) == MAP_NONE &&
            (kind->is_exclusive || map_get(&other->paths, path_key(&own->search, i)) == MAP_NONE) &&
            !came_with_package(own, other, i))
            surplus_add(&own->search, &surplus, i, variant);
    if (surplus.files.count) {
        struct phrase words = {0};
        surplus_write(&own->search, &surplus, side == AFTER ? kind->came : kind->went, &words);
        const char *sentence = arena_copy(&causes->arena, text_bytes(&words.text)).at;
        phrase_free(&words);
        if (kind->is_exclusive)
            add_namesakes(own, &surplus);
        for (uint32_t i = 0; i < surplus.files.count; i++)
            own->sentences[surplus.files.at[i]] = sentence;
        causes->has_any = true;
    }
    surplus_free(&surplus);
    map_free(&others);
}

struct file_causes file_causes_find(const struct build *const builds[SIDES])
{
    struct file_causes causes = {0};
    if (!builds[BEFORE] || !builds[BEFORE]->shipped || !builds[AFTER]->shipped)
        return causes;
    struct file_side sides[SIDES];
    EACH_SIDE(side) {
        uint32_t count = builds[side]->shipped->files.count;
        causes.sentences[side] = arena_zeroed(&causes.arena, count, sizeof(const char *));
        sides[side] = (struct file_side){.search = surplus_search_new(builds[side], NULL),
                                         .sentences = causes.sentences[side]};
        for (uint32_t i = 0; i < count; i++)
            map_add(&sides[side].paths, path_key(&sides[side].search, i), i);
    }
    for (const struct surplus_kind *kind = surplus_kinds; kind->name; kind++)
        EACH_SIDE(side)
            if (kind->came)
                find_kind(&causes, sides, side, kind);
    EACH_SIDE(side) {
        surplus_search_free(&sides[side].search);
        map_free(&sides[side].paths);
    }
    return causes;
}

void file_causes_free(struct file_causes *causes)
{
    arena_free(&causes->arena);
}

bool file_causes_charge(const struct file_causes *causes, struct table *table, struct pair pair)
{
    enum side side = pair_side(pair);
    const struct build *build = table->comparison->builds[side];
    uint32_t file = causes->has_any && pair.items[other_side(side)] == NO_ITEM
                        ? shipped_file_of(build, pair.items[side])
                        : NO_FILE;
    if (file == NO_FILE || !causes->sentences[side][file])
        return false;
    const struct shipped_file *files = build->shipped->files.at;
    while (files[file].outer != NO_FILE &&
           causes->sentences[side][files[file].outer] == causes->sentences[side][file])
        file = files[file].outer;
    entity_id entity = files[file].entity;
    row_id cause = cause_rows_add_heading(table, ROOT_ROW, causes->sentences[side][file], HOW_FILE);
    row_id id =
        cause_rows_add_step(table, cause, identity_exact(build_path_identity(build, entity)),
                            cause_new(HOW_FILE, side));
    struct cause_row *row = cause_row(table, id);
    if (!row->row.label) {
        row->row.label = files[file].path.at;
        row->row.entity = entity;
        row->item = pair.items[side];
    }
    cause_rows_charge(table, id, pair);
    return true;
}
