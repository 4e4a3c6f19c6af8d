#include "model/advice/pricing.h"

#include "model/advice/first_mark.h"
#include "model/build/inputs.h"
#include "model/table/columns.h"

/* These stand in where a build has no evidence. tests/corpus/README.md says what they were fitted
 * to. */
static const double padding_saved_by_size = 0.6, code_saved_by_size = 0.03,
                    code_saved_by_size_in_8 = 0.01, code_added_by_speed = 0.09;
static const double folded_share = 0.06, data_saved_by_dehydration = 0.46;
static const double names_per_trace_entry = 1.5;

struct pricing pricing_new(const struct comparison *comparison)
{
    const struct build *build = comparison->builds[AFTER];
    struct error ignored;
    struct pricing pricing = {.comparison = comparison_new(NULL, build, build_accounting(build)),
                              .build = build};
    pricing.savings = savings_new(pricing.comparison, &ignored);
    return pricing;
}

void pricing_free(struct pricing *pricing)
{
    savings_free(pricing->savings);
    comparison_release(pricing->comparison);
}

bool pricing_is_typical(const struct build *build, unsigned effects)
{
    return effects & (EFFECT_SMALLER_CODE | EFFECT_DEHYDRATION) ||
           (effects & EFFECT_NO_STACK_TRACES && !build->costs) ||
           (effects & EFFECT_FOLDING && !build->twins);
}

static double part_of(const struct pricing *pricing, item_id id, enum cost cost)
{
    return (double)item_cost(pricing->build, id, pricing->comparison->accounting, cost);
}

/* Those pass to another method. */
static double shared_names(const struct pricing *pricing, item_id id)
{
    double shared = (double)item_apportioned(pricing->build, id, pricing->comparison->accounting);
    return shared < part_of(pricing, id, COST_METADATA) ? shared
                                                        : part_of(pricing, id, COST_METADATA);
}

/* The table of line numbers finds a method through one pointer in another table. */
static double pointer_for_lines(const struct pricing *pricing, item_id id)
{
    const double pointer_size = 4;
    return part_of(pricing, id, COST_TABLES) >= pointer_size ? pointer_size : 0;
}

static double method_saving(const struct pricing *pricing, item_id id, unsigned effects,
                            double code_share)
{
    const struct build *build = pricing->build;
    double size = (double)comparison_item_size(pricing->comparison, AFTER, id);
    double code = part_of(pricing, id, COST_CODE) + part_of(pricing, id, COST_GC_INFO);
    double padding = part_of(pricing, id, COST_PADDING);
    double names = part_of(pricing, id, COST_STACK_TRACE) + part_of(pricing, id, COST_METADATA);
    double lines = effects & EFFECT_NO_LINE_NUMBERS ? pointer_for_lines(pricing, id) : 0;
    if (effects & EFFECT_FOLDING && build->twins && id < build->cost_count && build->twins[id])
        return code + padding + part_of(pricing, id, COST_UNWIND) + lines + names -
               (effects & EFFECT_NO_STACK_TRACES ? 0 : shared_names(pricing, id));
    double saved = lines + (effects & EFFECT_NO_STACK_TRACES ? names : 0);
    if (effects & EFFECT_SMALLER_CODE)
        saved += code * code_share + padding * padding_saved_by_size;
    return saved + (effects & EFFECT_FOLDING && !build->twins ? (size - saved) * folded_share : 0);
}

/* The system's loader needs the other tables of symbols. */
static bool is_strippable(const struct build *build, const struct item *item)
{
    static const char *const tables[] = {".symtab",      ".strtab",  ".debug_*", "Symbol Table",
                                         "String Table", "__DWARF*", NULL};
    return bytes_match_any(entity_text(build_entity(build, item->entity)), tables);
}

static bool is_table(const struct build *build, item_id id, const char *const *patterns)
{
    const struct entity *entity = build_entity(build, build_item(build, id)->entity);
    return entity->kind == KIND_BLOB && bytes_match_any(entity_text(entity), patterns);
}

/* A build without line numbers has an empty table of lines, but none of files. */
static bool has_line_numbers(const struct build *build)
{
    for (item_id id = 0; id < build->items.count; id++)
        if (build_item(build, id)->size && is_table(build, id, NAMES(STACK_TRACE_FILES)))
            return true;
    return false;
}

/* Without symbols, the names in stack traces are somewhere in the one blob of all metadata. */
static double other_saving(const struct pricing *pricing, item_id id, unsigned effects)
{
    const struct item *item = build_item(pricing->build, id);
    double size = (double)comparison_item_size(pricing->comparison, AFTER, id);
    /* Data that is unpacked at start-up needs no relocations, which are most of its tables. */
    if (item->role == ROLE_TYPE || item->role == ROLE_STRING || item->role == ROLE_FROZEN)
        return effects & EFFECT_DEHYDRATION
                   ? part_of(pricing, id, COST_TABLES) +
                         part_of(pricing, id, COST_DATA) * data_saved_by_dehydration
                   : 0;
    if (item->layer == LAYER_EXECUTABLE && (item->area == AREA_SYMBOLS || item->area == AREA_DEBUG))
        return effects & EFFECT_NO_SYMBOLS && is_strippable(pricing->build, item) ? size : 0;
    if (item->flags & ITEM_SECTION_REST && item->area == AREA_PADDING)
        return effects & EFFECT_SMALLER_CODE ? size * padding_saved_by_size : 0;
    if (is_table(pricing->build, id, NAMES(STACK_TRACE_LINES, STACK_TRACE_FILES)))
        return effects & EFFECT_NO_LINE_NUMBERS ? size : 0;
    if (is_table(pricing->build, id, NAMES("StackTraceMethodMapping")))
        return effects & EFFECT_NO_STACK_TRACES ? size * (1 + names_per_trace_entry) : 0;
    return 0;
}

static double share_of_smaller_code(const struct build *build)
{
    uint32_t input = inputs_find(build->inputs, INPUT_SETTING, BYTES("OptimizationPreference"));
    bool is_for_speed =
        input != UINT32_MAX && bytes_is(build->inputs->all.at[input].value, "Speed");
    return (inputs_major_version(build->inputs) > 8 ? code_saved_by_size
                                                    : code_saved_by_size_in_8) +
           (is_for_speed ? code_added_by_speed : 0);
}

int64_t pricing_price(const struct pricing *pricing, const struct removal *advice, int64_t *amounts)
{
    const struct build *build = pricing->build;
    bool has_nodes = pricing->savings && savings_remove(pricing->savings, advice, NULL) != NO_VALUE;
    if (has_nodes && !build->graph->has_every_edge && advice->effects & EFFECT_SWITCH)
        first_mark_narrow(pricing->savings, build, advice);
    bool *is_named = memory_zeroed(build->items.count, sizeof *is_named);
    for (uint32_t i = 0; i < advice->what.items[AFTER].count; i++) {
        item_id item = advice->what.items[AFTER].at[i];
        is_named[item] = !has_nodes || build_item_node(build, item) == NO_NODE;
    }
    double code_share = share_of_smaller_code(build);
    unsigned effects = advice->effects & ~(unsigned)(EFFECT_ADVICE | EFFECT_SWITCH);
    if (effects & EFFECT_NO_LINE_NUMBERS && !has_line_numbers(build))
        effects &= ~(unsigned)EFFECT_NO_LINE_NUMBERS;
    double sum = 0.5;
    for (item_id id = 0; id < build->items.count; id++) {
        int64_t before = (int64_t)sum;
        if (has_nodes && savings_takes(pricing->savings, id))
            sum += savings_item_estimate(pricing->savings, id);
        else if (is_named[id])
            sum += (double)comparison_item_size(pricing->comparison, AFTER, id);
        else if (effects && build_item(build, id)->role == ROLE_METHOD)
            sum += method_saving(pricing, id, effects, code_share);
        else if (effects)
            sum += other_saving(pricing, id, effects);
        if (amounts)
            amounts[id] = (int64_t)sum - before;
    }
    free(is_named);
    return (int64_t)sum;
}

void pricing_describe(struct table *table, const struct removal *advice)
{
    table->title = arena_format(&table->arena, "What would leave %s with %.*s",
                                table->comparison->builds[AFTER]->name,
                                BYTES_PRINT(text_bytes(&advice->what.name)));
    table->order = table->measure = &column_saved;
    table->column_count = 0;
    table_add_columns(table, (const struct column *[]){&column_depth, &column_kind, &column_name,
                                                       &column_saved, &column_self,
                                                       &column_size_bar, NULL});
}

struct table *pricing_table_new(const struct comparison *comparison, const struct removal *advice,
                                const struct tree_query *query, struct error *error)
{
    struct pricing pricing = pricing_new(comparison);
    const struct build *build = pricing.build;
    int64_t *amounts = memory_resize(NULL, build->items.count, sizeof *amounts);
    pricing_price(&pricing, advice, amounts);
    const struct comparison *lost = comparison_of_sizes(pricing.comparison, amounts);
    struct table *table = tree_new(lost, query, NULL, NULL, error);
    if (table) {
        pricing_describe(table, advice);
        VECTOR_PUSH(table->notes,
                    pricing_is_typical(build, advice->effects)
                        ? "An estimate for the executable, in part a typical share of each method."
                        : "An estimate for the executable.");
        if (pricing.savings && !build->graph->has_every_edge &&
            (advice->cuts.count || advice->what.nodes[AFTER].count) &&
            !(advice->effects & EFFECT_SWITCH))
            VECTOR_PUSH(table->notes, FIRST_MARK_NOTE);
    }
    comparison_release(lost);
    pricing_free(&pricing);
    return table;
}
