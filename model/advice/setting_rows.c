/* Finds which settings are not yet chosen, and what in this build each would take out. */
#include "model/advice/advice_rows.h"
#include "model/build/inputs.h"
#include "model/build/name.h"

enum { MOST_OPTIONS = 32 };

/* By entity, a bit for each option. */
struct marks {
    uint32_t taken;
    uint32_t proving; /* it is in the option's first code */
    uint32_t partly;  /* some of its methods may be taken */
};

static void mark(struct marks *marks, unsigned option, const struct option_code *code)
{
    marks->taken |= 1U << option;
    marks->proving |= (uint32_t)(code == size_options[option].code) << option;
}

/* For a method, `member` is its name and `owner` that of its type. */
static void match_code(struct marks *marks, uint32_t options, struct bytes owner,
                       struct bytes member)
{
    for (; options; options &= options - 1) {
        unsigned option = (unsigned)__builtin_ctz(options);
        for (const struct option_code *code = size_options[option].code; code->owners; code++) {
            if (!bytes_match_any(owner, code->owners))
                continue;
            if (!code->members || (member.size && bytes_match_any(member, code->members)))
                mark(marks, option, code);
            else
                marks->partly |= 1U << option;
        }
    }
}

/* The caller frees them. */
static struct marks *mark_entities(const struct build *build, uint32_t options)
{
    struct marks *all = memory_zeroed(build->entities.count, sizeof *all);
    struct text name = {0};
    for (entity_id id = 0; id < build->entities.count; id++) {
        const struct entity *entity = build_entity(build, id);
        struct marks outer = entity->parent == NO_ENTITY ? (struct marks){0} : all[entity->parent];
        all[id] = (struct marks){.taken = outer.taken, .proving = outer.proving};
        bool is_owner = entity->kind == KIND_TYPE || entity->kind == KIND_NAMESPACE ||
                        entity->kind == KIND_GROUP;
        bool is_member = entity->kind == KIND_METHOD && outer.partly;
        if (entity->flags & (ENTITY_INSTANCE | ENTITY_DERIVED) || (!is_owner && !is_member))
            continue;
        name.size = 0;
        name_write(build, is_member ? entity->parent : id, NAME_FULL, &name);
        size_t owner_size = name.size;
        if (is_member)
            name_write(build, id, NAME_LABEL, &name);
        struct bytes member =
            bytes_before(name_without_parameters(text_since(&name, owner_size)), '<');
        match_code(&all[id], is_member ? outer.partly : options,
                   bytes_take(text_bytes(&name), owner_size), member);
        all[id].partly = is_member ? 0 : all[id].partly;
    }
    text_free(&name);
    return all;
}

static unsigned major_version(const struct inputs *inputs)
{
    uint32_t runtime = inputs_find(inputs, INPUT_RUNTIME, BYTES(".NET"));
    uint64_t major = 0;
    if (runtime != UINT32_MAX)
        bytes_to_number(bytes_before(inputs->all.at[runtime].value, '.'), &major);
    return (unsigned)major;
}

/* Methods are aligned to 16 bytes unless they are optimised for size. */
static bool has_aligned_methods(const struct build *build)
{
    enum { ALIGNMENT = 16 };
    uint32_t counts[2] = {0};
    for (item_id id = 0; build->costs && id < build->cost_count; id++)
        if (build_item(build, id)->role == ROLE_METHOD && build->costs[id].parts[COST_CODE])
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
static bool may_be_unchosen(const struct build *build, const struct option *option)
{
    const struct inputs *inputs = build->inputs;
    if (major_version(inputs) < option->since)
        return false;
    if (option->effects & EFFECT_NO_SYMBOLS)
        return true;
    if (!inputs->has_settings)
        return option->code || (option->effects & EFFECT_FOLDING && has_plain_twins(build)) ||
               (option->effects & EFFECT_SMALLER_CODE && has_aligned_methods(build));
    uint32_t input = inputs_find(inputs, INPUT_SETTING, bytes_of(option->property));
    return input == UINT32_MAX ? !option->is_default
                               : !bytes_is_any_case(inputs->all.at[input].value, option->value);
}

static enum basis basis_of(const struct build *build, const struct option *option, unsigned effects)
{
    if (!option->code && !effects)
        return BASIS_NONE;
    return pricing_is_typical(build, effects) ? BASIS_TYPICAL : BASIS_ESTIMATE;
}

static void add_row(struct advice *advice, const struct option *option, struct selection selection)
{
    /* A stripped Mach-O file keeps the names of what it imports and exports. */
    enum { LEAST_SHARE_OF_SYMBOLS = 20 };
    const struct build *build = advice->pricing.build;
    bool folds = option->folds_since && major_version(build->inputs) >= option->folds_since;
    selection.effects =
        option->effects | (folds ? EFFECT_FOLDING : 0) | (option->code ? EFFECT_SWITCH : 0);
    struct advice_row row = {.kind = ADVICE_SETTING,
                             .basis = basis_of(build, option, selection.effects),
                             .change =
                                 arena_format(&advice->table.arena, "<%s>%s</%s>", option->property,
                                              option->value, option->property),
                             .cost = option->cost,
                             .selection = selection};
    text_format(&row.name.text, "%s=%s", option->property, option->value);
    phrase_mark(&row.name, 0);
    int64_t saving =
        row.basis == BASIS_NONE ? 0 : pricing_price(&advice->pricing, &selection, NULL);
    if (option->effects & EFFECT_NO_SYMBOLS &&
        saving < advice->pricing.comparison->totals[AFTER] / LEAST_SHARE_OF_SYMBOLS)
        saving = 0;
    advice_add(advice, row, saving);
}

void setting_rows_add(struct advice *advice)
{
    const struct build *build = advice->pricing.build;
    uint32_t unchosen = 0;
    uint32_t with_code = 0;
    for (unsigned option = 0; size_options[option].property; option++) {
        assert(option < MOST_OPTIONS);
        unchosen |= (uint32_t)may_be_unchosen(build, &size_options[option]) << option;
        with_code |= (uint32_t)(size_options[option].code != NULL) << option;
    }
    struct marks *marks = mark_entities(build, unchosen & with_code);
    struct selection selections[MOST_OPTIONS] = {0};
    uint32_t proven = ~with_code;
    for (item_id id = 0; id < build->items.count; id++) {
        const struct item *item = build_item(build, id);
        proven |= item->size && !item_is_attachment(item) ? marks[item->entity].proving : 0;
        for (uint32_t taken = marks[item->entity].taken; taken; taken &= taken - 1)
            VECTOR_PUSH(selections[__builtin_ctz(taken)].items[AFTER], id);
    }
    free(marks);
    for (unsigned option = 0; size_options[option].property; option++) {
        if ((unchosen & proven) >> option & 1)
            add_row(advice, &size_options[option], selections[option]);
        else
            selection_free(&selections[option]);
    }
}
