#include "tui/session/budgets.h"

#include "model/base/units.h"
#include "model/questions/lead.h"
#include "model/table/plain_table.h"

void budgets_start(struct budgets *budgets, budget_list all, const struct query *query,
                   const struct session *session, ask_list *asks)
{
    struct query plain = query_keep(query, QUERY_GROUPING | QUERY_OWN);
    plain.lists_contents = false;
    *budgets = (struct budgets){.count = all.count, .causes = ask_new(QUESTION_CAUSES, &plain)};
    budgets->causes.is_optional = budgets->causes.is_refused = true;
    if (all.count && session->builds[BEFORE])
        VECTOR_PUSH(*asks, &budgets->causes);
    budgets->at = arena_zeroed(&budgets->arena, all.count, sizeof *budgets->at);
    for (uint32_t i = 0; i < all.count; i++) {
        struct judgement *judgement = &budgets->at[i];
        judgement->budget = &all.at[i];
        judgement->ask = budget_ask(&all.at[i], query,
                                    budget_measure(&all.at[i], session->builds, session->measure));
        judgement->ask.purpose = arena_format(&budgets->arena, "the budget '%s'", all.at[i].text);
        VECTOR_PUSH(*asks, &judgement->ask);
    }
}

static void write_largest_cause(const struct budgets *budgets, const struct comparison *comparison,
                                const struct selection *subject, struct text *text)
{
    struct asking asking = {
        .comparison = comparison, .query = &budgets->causes.query, .scope = subject};
    struct largest largest = lead_find_largest(&asking, !budgets->causes.is_refused, NULL, 1);
    if (largest.name.text.size) {
        text_format(text, "; largest %s: %s, ",
                    largest.is_cause             ? "cause"
                    : comparison->builds[BEFORE] ? "change"
                                                 : "part",
                    text_string(&largest.name.text));
        units_exact(text, largest.change,
                    comparison->builds[BEFORE] ? SIGN_ALWAYS : SIGN_IF_NEGATIVE);
        text_add_string(text, " bytes");
    }
    phrase_free(&largest.name);
}

static void write_outcome(const struct budget *budget, const struct verdict *verdict,
                          struct text *text)
{
    enum sign_style sign = budget->form == BUDGET_CEILING ? SIGN_IF_NEGATIVE : SIGN_ALWAYS;
    if (budget_is_ban(budget) && verdict->actual == 0 && !verdict->measure) {
        text_format(text,
                    verdict->is_absent ? "within: %s is absent"
                                       : "over: %s is there, with no bytes of its own",
                    budget->name);
        return;
    }
    if (verdict->is_over) {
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

static bool judge(struct budgets *budgets, struct judgement *judgement,
                  const struct comparison *comparison, enum measure measure, struct error *error)
{
    const struct budget *budget = judgement->budget;
    const struct selection *subject = judgement->ask.scope.name.size ? &judgement->ask.scope : NULL;
    struct verdict verdict;
    if (!budget_check(budget, &judgement->ask, comparison, measure, &verdict, error))
        return false;
    struct text outcome = {0};
    write_outcome(budget, &verdict, &outcome);
    if (comparison_traits(comparison) & BUILD_MSTAT && comparison->accounting == ACCOUNTING_INPUT)
        text_add_string(&outcome, " (in the mstat's sizes, not the executable's)");
    if (subject && comparison_traits(comparison) & BUILD_GUESSED && subject->kind != KIND_FILE &&
        subject->kind != KIND_SECTION)
        text_add_string(&outcome, " (an estimate: owners are guessed from symbols)");
    if (subject && !verdict.is_absent &&
        (verdict.is_unpacked || comparison->accounting == ACCOUNTING_PACKED))
        text_add_string(&outcome, verdict.is_unpacked ? " (unpacked)" : " (packed)");
    if (verdict.is_over)
        write_largest_cause(budgets, comparison, subject, &outcome);
    judgement->outcome = arena_take(&budgets->arena, &outcome);
    judgement->sentence =
        arena_format(&budgets->arena, "budget %s is %s", budget->text, judgement->outcome);
    judgement->verdict = verdict;
    return true;
}

/* A ceiling needs only the newer build, which may have an executable that the baseline lacks, so
 * it may need a comparison of its own. The baseline is kept in that if it can be measured the same
 * way, so that a broken ceiling can name its cause. */
static const struct comparison *comparison_for(const struct ask *ask, const struct session *session)
{
    const struct build *before = session->builds[BEFORE];
    const struct build *builds[SIDES] = {ask->is_of_new_build ? NULL : before,
                                         session->builds[AFTER]};
    enum accounting accounting = accounting_for(builds, ask->measure);
    if (accounting == session->comparison->accounting)
        return comparison_retain(session->comparison);
    bool has_both =
        accounting == ACCOUNTING_PACKED && builds_share_trait(session->builds, BUILD_DOWNLOAD);
    return comparison_new(has_both ? before : builds[BEFORE], builds[AFTER], accounting);
}

bool budgets_judge(struct budgets *budgets, const struct session *session, struct error *error)
{
    const struct comparison *made[2] = {0}; /* for growth, and for ceilings */
    bool judged = true;
    for (struct judgement *next = budgets->at; judged && next < budgets->at + budgets->count;
         next++) {
        const struct comparison **comparison = &made[next->ask.is_of_new_build];
        *comparison = *comparison ? *comparison : comparison_for(&next->ask, session);
        judged = judge(budgets, next, *comparison, session->measure, error);
    }
    comparison_release(made[0]);
    comparison_release(made[1]);
    return judged;
}

static const struct judgement *judgement_of(struct visit visit)
{
    return &((const struct budgets *)visit.context)->at[visit.row - 1];
}

static void status(struct visit visit, struct text *text)
{
    text_add_string(text, judgement_of(visit)->verdict.is_over ? "over" : "within");
}

static void outcome(struct visit visit, struct text *text)
{
    text_add_string(text, judgement_of(visit)->outcome);
}

struct table *budgets_table(const struct budgets *budgets, const struct comparison *comparison)
{
    struct table *table = plain_table_new(comparison);
    table_add_column(
        table,
        (struct column){.id = "status", .type = COLUMN_TEXT, .text = status, .context = budgets});
    table_add_column(table, (struct column){.id = "detail",
                                            .title = "outcome",
                                            .type = COLUMN_TEXT,
                                            .text = outcome,
                                            .context = budgets,
                                            .position = 100});
    for (uint32_t i = 0; i < budgets->count; i++)
        plain_table_add(table, KIND_OTHER, budgets->at[i].budget->text,
                        budgets->at[i].verdict.sizes);
    return table;
}

void budgets_free(struct budgets *budgets)
{
    for (uint32_t i = 0; i < budgets->count; i++)
        ask_free(&budgets->at[i].ask);
    ask_free(&budgets->causes);
    arena_free(&budgets->arena);
}

void budgets_fail(struct budgets *budgets, const char *problem)
{
    budgets_free(budgets);
    *budgets = (struct budgets){0};
    budgets->problem = arena_copy(&budgets->arena, bytes_of(problem)).at;
}

void budgets_check(struct budgets *budgets, budget_list all, const struct query *query,
                   struct session *session, struct progress *progress)
{
    ask_list asks = {0};
    struct error error = {{0}};
    budgets_start(budgets, all, query, session, &asks);
    if (!session_prepare(session, asks.at, asks.count, progress, &error) ||
        !budgets_judge(budgets, session, &error))
        budgets_fail(budgets, error.message);
    free((void *)asks.at);
}

const char *budgets_fault(const struct budgets *budgets)
{
    for (uint32_t i = 0; i < budgets->count; i++)
        if (budgets->at[i].verdict.is_over)
            return budgets->at[i].sentence;
    return budgets->problem;
}
