/* Finds which settings are not yet chosen, and what in this build each would take out. */
#include "model/advice/advice_rows.h"
#include "model/advice/named_code.h"
#include "model/build/inputs.h"

/* Methods are aligned to 16 bytes unless they are optimised for size. */
static bool has_aligned_methods(const struct build *build)
{
    enum { ALIGNMENT = 16 };
    uint32_t counts[2] = {0};
    for (item_id id = 0; build->costs && id < build->cost_count; id++)
        if (build_item(build, id)->role == ROLE_METHOD && build->costs[id].parts[COST_CODE] &&
            !item_is_in_other_slice(build, id))
            counts[build_item(build, id)->offset % ALIGNMENT == 0]++;
    return counts[true] > 4 * counts[false];
}

/* Some instantiations look alike and yet cannot be folded, but other methods all can. */
static bool has_plain_twins(const struct build *build)
{
    enum { LEAST_SHARE = 50 };
    uint32_t counts[2] = {0};
    for (item_id id = 0; build->twins && id < build->cost_count; id++) {
        const struct item *item = build_item(build, id);
        if (item->role == ROLE_METHOD &&
            !(build_entity(build, item->entity)->flags & ENTITY_INSTANCE))
            counts[build->twins[id]]++;
    }
    return counts[true] > counts[false] / LEAST_SHARE;
}

/* Whether it may be advised, as far as anything but its code can say. */
static bool may_be_unchosen(const struct build *build, const struct known_setting *setting)
{
    const struct inputs *inputs = build->inputs;
    if (!setting->advice.value || inputs_major_version(inputs) < setting->advice.since)
        return false;
    if (setting->advice.sdks == (inputs->is_apple_sdk ? NOT_APPLE_SDK : ONLY_APPLE_SDK))
        return false;
    if (setting->advice.effects & EFFECT_NO_SYMBOLS)
        return true;
    if (!inputs->has_settings)
        return setting->advice.code || setting->advice.effects & EFFECT_NO_LINE_NUMBERS ||
               (setting->advice.effects & EFFECT_FOLDING && has_plain_twins(build)) ||
               (setting->advice.effects & EFFECT_SMALLER_CODE && has_aligned_methods(build));
    uint32_t input = inputs_find(inputs, INPUT_SETTING, bytes_of(setting->property));
    return input == UINT32_MAX
               ? !setting->advice.is_default
               : !bytes_is_any_case(inputs->all.at[input].value, setting->advice.value);
}

static enum basis basis_of(const struct build *build, const struct known_setting *setting,
                           unsigned effects)
{
    if ((!setting->advice.code && !effects) || (effects & EFFECT_DEHYDRATION && !build->costs))
        return BASIS_NONE;
    return pricing_is_typical(build, effects) ? BASIS_TYPICAL : BASIS_ESTIMATE;
}

/* These come as packages to some programs and with the framework to others, and serve whoever
 * calls them. */
static bool is_like_framework(struct bytes package)
{
    return bytes_match_any(package, NAMES("Microsoft.Extensions.*", "System.Diagnostics.*"));
}

/* A method that uses any of `code`: the program's own, or else a package's if those count. */
static struct user find_user(const struct advice *advice, const struct named_code *code,
                             const struct selection *items, enum use_kind kind)
{
    user_list users = users_find(&advice->finder, code, items,
                                 kind == USE_THROUGH_OTHERS ? REACH_NEAR : REACH_CALL);
    struct user found = {.method = NO_NODE};
    for (uint32_t i = 0; i < users.count && (found.method == NO_NODE || found.package.size); i++) {
        struct bytes package = users.at[i].package;
        if (package.size == 0 ||
            (found.method == NO_NODE && kind != USE_BY_OWN_CODE && !is_like_framework(package)))
            found = users.at[i];
    }
    free(users.at);
    return found;
}

/* Gives each setting a user of what it would take away; its method is NO_NODE if there is none. */
static void find_users(const struct advice *advice, const struct known_setting *const *settings,
                       unsigned count, struct user *users)
{
    const struct named_code *lists[MOST_CODE_LISTS] = {0};
    unsigned slots[MOST_CODE_LISTS]; /* of each list: its setting and its kind */
    unsigned list_count = 0;
    for (unsigned slot = 0; slot < count * USE_KINDS; slot++) {
        assert(list_count < MOST_CODE_LISTS);
        users[slot / USE_KINDS] = (struct user){.method = NO_NODE};
        slots[list_count] = slot;
        lists[list_count] = settings[slot / USE_KINDS]->advice.uses[slot % USE_KINDS];
        list_count += advice->keepers && lists[list_count];
    }
    struct selection selections[MOST_CODE_LISTS] = {0};
    if (list_count)
        named_code_select(advice->pricing.build, lists, list_count, selections);
    for (unsigned i = 0; i < list_count; i++) {
        struct user *user = &users[slots[i] / USE_KINDS];
        if (user->method == NO_NODE)
            *user =
                find_user(advice, lists[i], &selections[i], (enum use_kind)(slots[i] % USE_KINDS));
        selection_free(&selections[i]);
    }
}

static void mark_in_use(struct advice *advice, struct advice_row *row, struct user user)
{
    const struct build *build = advice->pricing.build;
    struct arena *arena = &advice->table.arena;
    struct phrase who = {0};
    user_write(build, user, &who);
    row->cause.from = user.method;
    row->cause.to = user.entry;
    row->using_package = user.package;
    row->in_use = arena_format(arena, "%s uses %s", text_string(&who.text),
                               node_short_name(build, user.entry, AS_USED, arena));
    phrase_free(&who);
}

static void add_row(struct advice *advice, const struct known_setting *setting,
                    struct selection selection, struct user user)
{
    /* A stripped Mach-O file keeps the names of what it imports and exports. */
    enum { LEAST_SHARE_OF_SYMBOLS = 20 };
    const struct build *build = advice->pricing.build;
    bool folds = setting->advice.folds_since &&
                 inputs_major_version(build->inputs) >= setting->advice.folds_since;
    struct removal removal = {.what = selection};
    removal.effects = setting->advice.effects | (folds ? EFFECT_FOLDING : 0) |
                      (setting->advice.code ? EFFECT_SWITCH : 0);
    struct advice_row row = {.cause = cause_new(HOW_SETTING, AFTER),
                             .basis = basis_of(build, setting, removal.effects),
                             .change = arena_format(&advice->table.arena, "<%s>%s</%s>",
                                                    setting->property, setting->advice.value,
                                                    setting->property),
                             .cost = setting->advice.cost,
                             .removal = removal};
    text_format(&row.name.text, "%s=%s", setting->property, setting->advice.value);
    phrase_mark(&row.name, 0);
    if (user.method != NO_NODE)
        mark_in_use(advice, &row, user);
    int64_t saving = row.basis == BASIS_NONE ? 0 : pricing_price(&advice->pricing, &removal, NULL);
    if (setting->advice.effects & EFFECT_NO_SYMBOLS &&
        saving < advice->pricing.comparison->totals[AFTER] / LEAST_SHARE_OF_SYMBOLS)
        saving = 0;
    if (row.basis == BASIS_NONE || saving >= advice->least)
        advice_rests_on(advice, setting->checked);
    advice_add(advice, row, saving);
}

void setting_rows_add(struct advice *advice)
{
    const struct build *build = advice->pricing.build;
    const struct known_setting *unchosen[MOST_CODE_LISTS];
    const struct named_code *lists[MOST_CODE_LISTS] = {0};
    unsigned count = 0;
    for (const struct known_setting *setting = known_settings; setting->property; setting++) {
        assert(count < MOST_CODE_LISTS);
        unchosen[count] = setting;
        lists[count] = setting->advice.code;
        count += may_be_unchosen(build, setting);
    }
    struct selection selections[MOST_CODE_LISTS] = {0};
    uint32_t proven = named_code_select(build, lists, count, selections);
    struct user users[MOST_CODE_LISTS];
    find_users(advice, unchosen, count, users);
    for (unsigned i = 0; i < count; i++) {
        if (!lists[i] || proven >> i & 1)
            add_row(advice, unchosen[i], selections[i], users[i]);
        else
            selection_free(&selections[i]);
    }
}
