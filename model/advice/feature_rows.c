/* Advice about the framework's costly features, wherever they are reached from. The user cannot
 * edit a package, so the row names the member to report. */
#include "model/advice/advice_rows.h"
#include "model/advice/traps.h"

/* Whether the feature would go if those users did without it. The framework may need it too. */
static bool goes_with(const struct advice *advice, const struct selection *code, user_list users)
{
    struct removal calls = {0};
    for (uint32_t i = 0; i < users.count; i++)
        VECTOR_PUSH(calls.cuts, (struct cut_edge){users.at[i].method, users.at[i].entry});
    savings_remove(advice->pricing.savings, &calls, NULL);
    removal_free(&calls);
    int64_t balance = 0;
    for (uint32_t i = 0; i < code->items[AFTER].count; i++) {
        item_id item = code->items[AFTER].at[i];
        int64_t size = comparison_item_size(advice->pricing.comparison, AFTER, item);
        balance += savings_takes(advice->pricing.savings, item) ? size : -size;
    }
    return balance > 0;
}

/* The nearest user in a package. Failing that, the nearest of all, unless a trap's row has it. */
static const struct user *user_to_name(const struct feature *feature, user_list users)
{
    for (uint32_t i = 0; i < users.count; i++)
        if (users.at[i].package.size)
            return &users.at[i];
    return feature->has_trap ? NULL : users.at;
}

/* What must change beside the user that is named. */
static const char *other_users(struct advice *advice, user_list users)
{
    const struct build *build = advice->pricing.build;
    struct map methods = {0};
    for (uint32_t i = 0; i < users.count; i++)
        map_add(&methods, node_keys(build, users.at[i].method).self, 0);
    uint32_t others = (uint32_t)methods.count - 1;
    map_free(&methods);
    return others ? arena_format(&advice->table.arena, " %u other method%s must change too.",
                                 others, others == 1 ? "" : "s")
                  : "";
}

static void add_row(struct advice *advice, const struct feature *feature, struct selection code,
                    const struct user *user, user_list users)
{
    const struct build *build = advice->pricing.build;
    struct arena *arena = &advice->table.arena;
    struct advice_row row = {
        .cause = cause_new(HOW_CALL, AFTER),
        .basis = build->graph->has_every_edge ? BASIS_ESTIMATE : BASIS_AT_MOST,
        .change = user->package.size ? arena_format(arena, "Upgrade %.*s, or ask its authors to %s",
                                                    BYTES_PRINT(user->package), feature->way_out)
                                     : arena_format(arena, "Change it to %s", feature->way_out),
        .cost = arena_format(arena, "%s%s", feature->cost, other_users(advice, users)),
        .removal = {.what = code, .effects = EFFECT_SWITCH}};
    row.cause.from = user->method;
    row.cause.to = user->entry;
    user_write(build, *user, &row.name);
    phrase_add(&row.name, " keeps ");
    phrase_add(&row.name, feature->name);
    advice_rests_on(advice, feature->checked);
    int64_t saving = pricing_price(&advice->pricing, &row.removal, NULL);
    advice_add(advice, row, saving < advice_least_for_code(advice) ? 0 : saving);
}

void feature_rows_add(struct advice *advice)
{
    const struct named_code *lists[MOST_CODE_LISTS] = {0};
    struct selection selections[MOST_CODE_LISTS] = {0};
    unsigned count = 0;
    for (; features[count].name; count++)
        lists[count] = features[count].code;
    uint32_t proven = named_code_select(advice->pricing.build, lists, count, selections);
    for (unsigned i = 0; i < count; i++) {
        user_list users = proven >> i & 1
                              ? users_find(&advice->finder, lists[i], &selections[i], REACH_NEAR)
                              : (user_list){0};
        const struct user *user = users.count ? user_to_name(&features[i], users) : NULL;
        if (user && goes_with(advice, &selections[i], users))
            add_row(advice, &features[i], selections[i], user, users);
        else
            selection_free(&selections[i]);
        free(users.at);
    }
}
