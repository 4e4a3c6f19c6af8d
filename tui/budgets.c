#include "tui/budgets.h"

#include "model/base/units.h"
#include "model/graph/causes.h"
#include "model/table/plain_table.h"
#include "tui/print/display.h"

/* With no graph, the largest change stands in for the largest cause. */
static void write_largest_cause(const struct comparison *comparison, const struct options *options,
                                const struct selection *subject, struct text *text)
{
    struct error ignored;
    struct table *table = causes_new(comparison, options->own, subject, &ignored);
    row_id row = table ? causes_largest(table) : NO_ROW;
    if (row == NO_ROW) {
        table_free(table);
        table = tree_new(comparison, &(struct tree_query){0}, subject, NULL, &ignored);
        row = table_largest_child(table, ROOT_ROW, 1, false);
    }
    if (row != NO_ROW) {
        bool is_cause = table_row(table, row)->kind == KIND_CAUSE;
        text_format(text, "; largest %s: ",
                    is_cause                     ? "cause"
                    : comparison->builds[BEFORE] ? "change"
                                                 : "part");
        if (is_cause)
            causes_write_summary(table, row, options->glyphs->arrow, text);
        else
            table_write_name(table, row, NAME_FULL, text);
        text_add_string(text, ", ");
        units_exact(text, tally_change(&table_row(table, row)->tally),
                    comparison->builds[BEFORE] ? SIGN_ALWAYS : SIGN_IF_NEGATIVE);
        text_add_string(text, " bytes");
    }
    table_free(table);
}

static void write_outcome(const struct budget *budget, const struct verdict *verdict,
                          struct text *text)
{
    enum sign_style sign = budget->form == BUDGET_CEILING ? SIGN_IF_NEGATIVE : SIGN_ALWAYS;
    if (verdict_is_over(verdict)) {
        text_add_string(text, "over by ");
        units_count(text, verdict->actual - verdict->allowed, "byte");
    } else {
        text_add_string(text, "within");
    }
    text_format(text, ": %s%s %s ", budget->name ? "" : "the ",
                budget->name ? budget->name : verdict->measure,
                budget->form == BUDGET_CEILING ? "is" : "changed by");
    units_exact(text, verdict->actual, sign);
    text_add_string(text, " bytes, and the limit is ");
    units_exact(text, verdict->allowed, sign);
}

static bool judge(struct budgets *budgets, const struct comparison *comparison,
                  const struct options *options, const struct budget *budget,
                  const struct selection *subject, struct error *error)
{
    struct verdict verdict;
    if (!budget_check(budget, comparison, subject, &verdict, error))
        return false;
    struct text outcome = {0};
    write_outcome(budget, &verdict, &outcome);
    if (verdict_is_over(&verdict))
        write_largest_cause(comparison, options, subject, &outcome);
    struct judgement *judgement = &budgets->at[budgets->count++];
    *judgement = (struct judgement){budget->text,
                                    arena_copy(&budgets->arena, text_bytes(&outcome)).at,
                                    NULL,
                                    {verdict.sizes[BEFORE], verdict.sizes[AFTER]},
                                    verdict_is_over(&verdict)};
    judgement->sentence =
        arena_format(&budgets->arena, "budget %s is %s", budget->text, judgement->outcome);
    text_free(&outcome);
    return true;
}

bool budgets_check(struct budgets *budgets, struct study *study, const struct options *options,
                   struct error *error)
{
    budgets->at = arena_zeroed(&budgets->arena, options->budgets.count, sizeof *budgets->at);
    bool checked = true;
    for (uint32_t i = 0; checked && i < options->budgets.count; i++) {
        const struct budget *budget = &options->budgets.at[i];
        struct selection subject = {0};
        checked = (!budget->name || study_find(study, budget->name, &subject, error) ||
                   error_set(error, "the budget '%s': %s", budget->text, error->message)) &&
                  judge(budgets, study_comparison(study), options, budget,
                        budget->name ? &subject : NULL, error);
        selection_free(&subject);
    }
    return checked;
}

struct budget_table {
    struct table table;
    const struct budgets *budgets;
};

static const struct judgement *judgement_of(struct visit visit)
{
    return &((const struct budget_table *)visit.table)->budgets->at[visit.row - 1];
}

static void status(struct visit visit, struct text *text)
{
    text_add_string(text, judgement_of(visit)->is_over ? "over" : "within");
}

static void outcome(struct visit visit, struct text *text)
{
    text_add_string(text, judgement_of(visit)->outcome);
}

struct table *budgets_table(const struct budgets *budgets, const struct comparison *comparison)
{
    static const struct column column_verdict = {"status", NULL, COLUMN_TEXT, NULL, status, 0, 0};
    static const struct column column_outcome = {"detail", "outcome", COLUMN_TEXT, NULL, outcome,
                                                 100,      0};
    struct budget_table *own = plain_table_new(sizeof *own, comparison);
    struct table *table = &own->table;
    own->budgets = budgets;
    table_add_columns(table, (const struct column *[]){&column_verdict, &column_outcome, NULL});
    for (uint32_t i = 0; i < budgets->count; i++)
        plain_table_add(table, KIND_OTHER, budgets->at[i].budget, budgets->at[i].sizes);
    return table;
}
