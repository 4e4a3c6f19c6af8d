#include "model/questions/budget.h"

#include "model/base/limits.h"
#include "model/questions/budget_doubts.h"

static bool read_unit(struct bytes unit, double *scale)
{
    static const struct {
        const char *name;
        double scale;
    } units[] = {
        {.name = "", .scale = 1},          {.name = "B", .scale = 1},
        {.name = "bytes", .scale = 1},     {.name = "KiB", .scale = 1 << 10},
        {.name = "MiB", .scale = 1 << 20}, {.name = "GiB", .scale = 1 << 30},
        {.name = "kB", .scale = 1e3},      {.name = "MB", .scale = 1e6},
        {.name = "GB", .scale = 1e9},
    };
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        *scale = units[i].scale;
        if (bytes_is_any_case(unit, units[i].name))
            return true;
    }
    return false;
}

static bool read_limit(struct bytes limit, struct arena *arena, struct budget *budget)
{
    bool relative = bytes_strip_prefix(&limit, "+");
    size_t size = bytes_digits(limit);
    if (size && bytes_peek(limit, size) == '.')
        size += 1 + bytes_digits(bytes_skip(limit, size + 1));
    struct bytes unit = bytes_trim(bytes_skip(limit, size));
    bool percent = relative && bytes_is(unit, "%");
    double scale = 1;
    if (size == 0 || (!percent && !read_unit(unit, &scale)))
        return false;
    budget->form = percent ? BUDGET_PERCENT : relative ? BUDGET_GROWTH : BUDGET_CEILING;
    budget->amount = strtod(arena_copy(arena, bytes_take(limit, size)).at, NULL) * scale;
    /* 1.234 with no unit is as likely a thousand and more as a fraction of a byte. */
    bool fraction_of_byte = !percent && scale == 1 && bytes_has(bytes_take(limit, size), '.');
    return !fraction_of_byte && budget->amount <= (double)LIMIT_TOTAL_SIZE;
}

bool budget_parse(struct bytes text, struct arena *arena, struct budget *budget,
                  struct error *error)
{
    text = bytes_trim(text);
    *budget = (struct budget){.text = arena_copy(arena, text).at};
    struct bytes limit = bytes_after_last(text, '=');
    struct bytes name = bytes_take(text, text.size - limit.size);
    if (bytes_strip_suffix(&name, "=")) {
        budget->is_spelled_right = bytes_strip_suffix(&name, "=");
        budget->name = arena_copy(arena, bytes_trim(name)).at;
    }
    if (!read_limit(bytes_trim(limit), arena, budget) || (budget->name && !*budget->name))
        return error_set(error,
                         "'%s' is not a budget; write [NAME=]LIMIT, with a limit such as "
                         "12MiB, +50KiB or +1%%",
                         budget->text);
    return true;
}

/* Whether the subject is only part of a compressed file, and so is in unpacked bytes. A whole file
 * includes its negative row for compression, and a part does not. */
static bool is_unpacked(const struct comparison *comparison, const struct selection *subject)
{
    bool *selected = selection_pairs(subject, comparison);
    const struct build *build = comparison->builds[AFTER];
    struct map files = {0};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const struct item *item = comparison_item(comparison, comparison->pairs.at[i]);
        if (!selected[i] && pair_side(comparison->pairs.at[i]) == AFTER &&
            (item->role == ROLE_COMPRESSION || item->role == ROLE_PACKING))
            map_add(&files, hash_join(0, build_entity(build, item->entity)->parent), 0);
    }
    /* In a compressed tar, no file has a packed size. */
    bool found = comparison->accounting == ACCOUNTING_PACKED && build->unsent_size &&
                 !(build->traits & BUILD_PACKED);
    for (uint32_t i = 0; files.count && !found && i < comparison->pairs.count; i++) {
        item_id item = comparison->pairs.at[i].items[AFTER];
        for (entity_id entity = selected[i] && item != NO_ITEM ? build_item(build, item)->entity
                                                               : NO_ENTITY;
             entity != NO_ENTITY; entity = build_entity(build, entity)->parent)
            found |= map_get(&files, hash_join(0, entity)) != MAP_NONE;
    }
    map_free(&files);
    free(selected);
    return found;
}

enum measure budget_measure(const struct budget *budget, const struct build *const builds[SIDES],
                            enum measure chosen)
{
    const struct build *baseline = budget->form == BUDGET_CEILING ? NULL : builds[BEFORE];
    unsigned traits = builds[AFTER]->traits | (baseline ? baseline->traits : 0);
    return chosen == MEASURE_DEFAULT && traits & BUILD_PACKAGE ? MEASURE_PACKED : chosen;
}

struct ask budget_ask(const struct budget *budget, const struct query *query, enum measure measure)
{
    struct query plain = query_keep(query, QUERY_GROUPING);
    plain.lists_contents = false;
    plain.scope = budget->name;
    struct ask ask = ask_new(budget->name ? QUESTION_TREE : QUESTION_TOTALS, &plain);
    ask.measure = measure;
    ask.is_of_new_build = budget->form == BUDGET_CEILING;
    ask.may_be_absent = ask.is_ban = budget_is_ban(budget);
    return ask;
}

static bool read_answer(struct ask *ask, const struct comparison *comparison,
                        struct verdict *verdict, struct error *error)
{
    struct answer answer = ask_answer(ask, comparison, NULL, error);
    if (!answer.table)
        return false;
    const struct row *row = table_row(
        answer.table, ask->query.scope ? answer.root : table_first_child(answer.table, ROOT_ROW));
    verdict->measure = ask->query.scope ? NULL : row->label;
    memcpy(verdict->sizes, row->tally.size, sizeof verdict->sizes);
    table_free(answer.table);
    return true;
}

bool budget_check(const struct budget *budget, struct ask *ask, const struct comparison *comparison,
                  enum measure chosen, struct verdict *verdict, struct error *error)
{
    *verdict = (struct verdict){0};
    if (!read_answer(ask, comparison, verdict, error))
        return false;
    const struct selection *subject = ask->scope.name.size ? &ask->scope : NULL;
    if (!budget_is_sound(budget, comparison, chosen, subject, error))
        return error_set(error, "the budget '%s' %s", budget->text, error->message);
    verdict->is_absent = subject && !selection_has_side(subject, AFTER);
    verdict->is_unpacked =
        subject && comparison_traits(comparison) & BUILD_BUNDLE && is_unpacked(comparison, subject);
    verdict->actual =
        verdict->sizes[AFTER] - (budget->form == BUDGET_CEILING ? 0 : verdict->sizes[BEFORE]);
    double allowed = budget->amount;
    if (budget->form == BUDGET_PERCENT)
        allowed = allowed * (double)verdict->sizes[BEFORE] / 100;
    /* The nudge keeps 0.29% of 10,000 from being 28.999... */
    allowed += 1e-6;
    verdict->allowed = allowed < (double)LIMIT_TOTAL_SIZE ? (int64_t)allowed : LIMIT_TOTAL_SIZE;
    verdict->is_over = verdict->actual > verdict->allowed ||
                       (budget_is_ban(budget) && subject && !verdict->is_absent);
    return true;
}
