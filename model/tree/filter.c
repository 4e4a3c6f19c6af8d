#include "model/tree/filter.h"

#include "model/base/pattern.h"
#include "model/build/name.h"

enum verdict { UNTESTED, MISSES, MATCHES };

/* An expression, with what it has said about each entity. */
struct test {
    const struct comparison *comparison;
    const char *expression;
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
    return item->role != ROLE_SYMBOL_TABLE && entity_matches(test, pair_side(pair), item->raw);
}

static bool is_not_named(struct test *test, struct pair pair)
{
    return !is_named(test, pair);
}

/* Mach-O's __text is in the segment __TEXT. An expression that ignores case would take one for the
 * other, so it is shown the segment only if it has a comma. */
static bool is_about_segments(const char *expression)
{
    return strchr(expression, ',') || pattern_heeds_case(expression);
}

static bool is_in_other_section(struct test *test, struct pair pair)
{
    const struct build *build = test->comparison->builds[pair_side(pair)];
    entity_id section =
        build_ancestor(build, comparison_item(test->comparison, pair)->raw, KIND_SECTION);
    if (section == NO_ENTITY)
        return true;
    struct bytes name = entity_text(build_entity(build, section));
    struct bytes segment = name;
    bytes_strip_prefix(&segment, "[");
    if (bytes_strip_prefix(&segment, "__") && is_upper(bytes_peek(segment, 0)) &&
        !is_about_segments(test->expression))
        name = bytes_skip(name, bytes_index(name, ',') + 1);
    return !pattern_matches(test->pattern, name);
}

struct filtering {
    const struct comparison *comparison;
    uint8_t *buckets;
    uint8_t undecided;
    struct progress *progress;
    struct error *error;
};

/* Gives `bucket` to the undecided pairs that pass the test. */
static bool assign_bucket(const struct filtering *filtering, const char *expression,
                          pair_test *passes, uint8_t bucket)
{
    if (!expression)
        return true;
    const struct comparison *comparison = filtering->comparison;
    struct test test = {.comparison = comparison,
                        .expression = expression,
                        .pattern = pattern_new(expression, filtering->error)};
    if (!test.pattern)
        return false;
    EACH_SIDE(side)
        if (comparison->builds[side])
            test.verdicts[side] = memory_zeroed(comparison->builds[side]->entities.count, 1);
    progress_expect(filtering->progress, comparison->pairs.count);
    for (uint32_t i = 0; i < comparison->pairs.count && progress_step(filtering->progress, i); i++)
        if (filtering->buckets[i] == filtering->undecided && passes(&test, comparison->pairs.at[i]))
            filtering->buckets[i] = bucket;
    bool filtered = pattern_check(test.pattern, filtering->error);
    pattern_free(test.pattern);
    free(test.verdicts[BEFORE]);
    free(test.verdicts[AFTER]);
    text_free(&test.name);
    return filtered && !progress_cancelled(filtering->progress);
}

uint8_t *filter_apply(const struct filter *filter, const struct comparison *comparison,
                      const struct selection *scope, struct progress *progress, struct error *error)
{
    if (filter->section && !(comparison_traits(comparison) & (BUILD_SECTIONS | BUILD_BUNDLE))) {
        error_format(error,
                     "%s names no sections; --section needs a binary, or a report made "
                     "with 'bloaty -d sections,fullsymbols'",
                     comparison->builds[AFTER]->name);
        return NULL;
    }
    uint8_t *buckets = memory_resize(NULL, comparison->pairs.count, 1);
    struct filtering filtering = {.comparison = comparison,
                                  .buckets = buckets,
                                  .undecided = (uint8_t)filter->category_count,
                                  .progress = progress,
                                  .error = error};
    bool *selected = scope ? selection_pairs(scope, comparison) : NULL;
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        bool unwanted = (selected && !selected[i]) ||
                        (filter->only &&
                         comparison_change(comparison, comparison->pairs.at[i]) != filter->only);
        buckets[i] = unwanted ? BUCKET_OUTSIDE : filtering.undecided;
    }
    free(selected);
    bool filtered =
        assign_bucket(&filtering, filter->section, is_in_other_section, BUCKET_OUTSIDE) &&
        assign_bucket(&filtering, filter->include, is_not_named, BUCKET_FILTERED) &&
        assign_bucket(&filtering, filter->exclude, is_named, BUCKET_FILTERED);
    for (uint8_t i = 0; filtered && i < filter->category_count; i++)
        filtered = assign_bucket(&filtering, filter->categories[i].expression, is_named, i);
    if (filtered)
        return buckets;
    free(buckets);
    return NULL;
}
