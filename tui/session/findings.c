#include "tui/session/findings.h"

#include "model/causes/causes.h"
#include "model/questions/lead.h"
#include "model/table/source.h"
#include "tui/session/budgets.h"

static void find_cause(struct findings *findings, struct session *session,
                       const struct findings_request *request, struct progress *progress)
{
    struct error ignored;
    struct query query = query_keep(request->query, QUERY_SCOPE | QUERY_OWN);
    struct ask ask = ask_new(QUESTION_CAUSES, &query);
    ask.headings = request->query->tree;
    struct table *causes = session_prepare(session, (struct ask *[]){&ask}, 1, progress, &ignored)
                               ? ask_answer(&ask, session->comparison, NULL, &ignored).table
                               : NULL;
    struct phrase lead = {0};
    if (causes)
        lead_write(session->comparison, causes, &lead);
    text_add(&findings->cause, text_bytes(&lead.text));
    if (causes && causes_largest(causes) != NO_ROW)
        source_write(table_source(causes, causes_largest(causes), NULL), &findings->source);
    phrase_free(&lead);
    table_free(causes);
    ask_free(&ask);
}

static void check_budgets(struct findings *findings, struct session *session,
                          const struct findings_request *request, struct progress *progress)
{
    struct budgets budgets;
    struct error error = {{0}};
    bool judged = budgets_check(&budgets, request->budgets, request->budget_count, request->query,
                                session, progress, &error);
    const char *verdict = !judged ? error.message : budgets.count ? "Within every budget." : "";
    for (uint32_t i = budgets.count; judged && i > 0; i--) {
        verdict = budgets.at[i - 1].is_over ? budgets.at[i - 1].sentence : verdict;
        findings->is_over_budget |= budgets.at[i - 1].is_over;
    }
    text_add_string(&findings->budgets, verdict);
    budgets_free(&budgets);
}

void findings_make(struct findings *findings, struct session *session,
                   const struct findings_request *request, struct progress *progress)
{
    findings->are_made = true;
    check_budgets(findings, session, request, progress);
    if (progress_cancelled(progress))
        return;
    find_cause(findings, session, request, progress);
    findings_savings(findings, session_compare(session));
}

struct savings *findings_savings(struct findings *findings, const struct comparison *comparison)
{
    struct error ignored;
    if (build_lacks(comparison->builds[AFTER],
                    LAYER_BIT(LAYER_FORWARD_EDGES) | LAYER_BIT(LAYER_INLINED)))
        return NULL;
    if (findings->savings_of != comparison) {
        savings_free(findings->savings);
        comparison_release(findings->savings_of);
        findings->savings = savings_new(comparison, &ignored);
        findings->savings_of = comparison_retain(comparison);
    }
    return findings->savings;
}

void findings_free(struct findings *findings)
{
    savings_free(findings->savings);
    comparison_release(findings->savings_of);
    text_free(&findings->cause);
    text_free(&findings->source);
    text_free(&findings->budgets);
    *findings = (struct findings){0};
}
