#include "model/tree/sieve.h"

#include "model/base/pattern.h"
#include "model/name.h"

enum verdict { UNTESTED, MISSES, MATCHES };

/* An expression, with what it has said about each entity. */
struct test {
    const struct comparison *comparison;
    struct pattern *pattern;
    uint8_t *verdicts[SIDES];
    struct text name;
};

typedef bool pair_test(struct test *test, struct pair pair);

static bool entity_matches(struct test *test, enum side side, entity_id entity)
{
    if (entity == NO_ENTITY)
        return false;
    uint8_t *verdict = &test->verdicts[side][entity];
    if (*verdict == UNTESTED) {
        const struct build *build = test->comparison->builds[side];
        bool matches = entity_matches(test, side, build_entity(build, entity)->parent);
        if (!matches) {
            test->name.size = 0;
            name_write(build, entity, NAME_FULL, &test->name);
            matches = pattern_matches(test->pattern, text_bytes(&test->name));
        }
        *verdict = matches ? MATCHES : MISSES;
    }
    return *verdict == MATCHES;
}

/* Bytes that are known by a symbol are also found by it. */
static bool is_named(struct test *test, struct pair pair)
{
    const struct item *item = comparison_item(test->comparison, pair);
    if (entity_matches(test, pair_side(pair), item->entity))
        return true;
    return item->role != ROLE_SYMBOL_TABLE && entity_matches(test, pair_side(pair), item->place);
}

static bool is_not_named(struct test *test, struct pair pair)
{
    return !is_named(test, pair);
}

static bool is_in_other_section(struct test *test, struct pair pair)
{
    const struct build *build = test->comparison->builds[pair_side(pair)];
    entity_id section =
        build_ancestor(build, comparison_item(test->comparison, pair)->place, KIND_SECTION);
    return section == NO_ENTITY ||
           !pattern_matches(test->pattern, entity_text(build_entity(build, section)));
}

struct sifting {
    const struct comparison *comparison;
    uint8_t *lots;
    uint8_t undecided;
    struct progress *progress;
    struct error *error;
};

/* Gives `lot` to the undecided pairs that pass the test. */
static bool sift(const struct sifting *sifting, const char *expression, pair_test *passes,
                 uint8_t lot)
{
    if (!expression)
        return true;
    const struct comparison *comparison = sifting->comparison;
    struct test test = {.comparison = comparison,
                        .pattern = pattern_new(expression, sifting->error)};
    if (!test.pattern)
        return false;
    EACH_SIDE(side)
        if (comparison->builds[side])
            test.verdicts[side] = memory_zeroed(comparison->builds[side]->entities.count, 1);
    progress_expect(sifting->progress, comparison->pairs.count);
    for (uint32_t i = 0; i < comparison->pairs.count && progress_step(sifting->progress, i); i++)
        if (sifting->lots[i] == sifting->undecided && passes(&test, comparison->pairs.at[i]))
            sifting->lots[i] = lot;
    bool sifted = pattern_check(test.pattern, sifting->error);
    pattern_free(test.pattern);
    free(test.verdicts[BEFORE]);
    free(test.verdicts[AFTER]);
    text_free(&test.name);
    return sifted && !progress_cancelled(sifting->progress);
}

static enum change change_of(const struct comparison *comparison, struct pair pair)
{
    int64_t sizes[SIDES];
    EACH_SIDE(side)
        sizes[side] = comparison_item_size(comparison, side, pair.items[side]);
    return pair_change(pair, sizes);
}

bool sieve_apply(const struct sieve *sieve, const struct comparison *comparison, uint8_t *lots,
                 struct progress *progress, struct error *error)
{
    if (sieve->section && !(comparison_traits(comparison) & (BUILD_SECTIONS | BUILD_BUNDLE)))
        return error_set(error,
                         "%s names no sections; --section needs a binary, or a report made "
                         "with 'bloaty -d sections,fullsymbols'",
                         comparison->builds[AFTER]->name);
    struct sifting sifting = {comparison, lots, (uint8_t)sieve->category_count, progress, error};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        bool unwanted =
            sieve->only && change_of(comparison, comparison->pairs.at[i]) != sieve->only;
        lots[i] = lots[i] == LOT_OUTSIDE || unwanted ? LOT_OUTSIDE : sifting.undecided;
    }
    bool sifted = sift(&sifting, sieve->section, is_in_other_section, LOT_OUTSIDE) &&
                  sift(&sifting, sieve->filter, is_not_named, LOT_FILTERED) &&
                  sift(&sifting, sieve->exclude, is_named, LOT_FILTERED);
    for (uint8_t i = 0; sifted && i < sieve->category_count; i++)
        sifted = sift(&sifting, sieve->categories[i].expression, is_named, i);
    return sifted;
}
