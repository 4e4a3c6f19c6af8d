#include "tui/session/findings.h"

#include "model/causes/causes.h"
#include "model/questions/lead.h"
#include "model/table/source.h"

static void find_cause(struct findings *findings, struct session *session,
                       const struct query *whole, struct progress *progress)
{
    struct error ignored;
    struct query query = query_keep(whole, QUERY_SCOPE | QUERY_OWN);
    struct ask ask = ask_new(QUESTION_CAUSES, &query);
    ask.headings = whole->tree;
    struct table *causes = session_prepare(session, (struct ask *[]){&ask}, 1, progress, &ignored)
                               ? ask_answer(&ask, session->comparison, NULL, &ignored).table
                               : NULL;
    if (causes)
        lead_write(session->comparison, causes, &findings->cause);
    if (causes && causes_largest(causes) != NO_ROW)
        source_write(table_source(causes, causes_largest(causes), NULL), &findings->source);
    table_free(causes);
    ask_free(&ask);
}

void findings_make(struct findings *findings, struct session *session, const struct query *query,
                   budget_list budgets, struct progress *progress)
{
    findings->are_made = true;
    budgets_check(&findings->budgets, budgets, query, session, progress);
    if (progress_cancelled(progress))
        return;
    find_cause(findings, session, query, progress);
    /* Asking about nothing makes the workings here, so that the first key need not wait for them.
     */
    struct removal nothing = {0};
    struct asking asking = {.comparison = session_compare(session),
                            .subject = &nothing,
                            .workings = &findings->workings};
    table_free(ask_if_ready(QUESTION_SAVING, asking));
}

void findings_free(struct findings *findings)
{
    workings_free(&findings->workings);
    phrase_free(&findings->cause);
    text_free(&findings->source);
    budgets_free(&findings->budgets);
    *findings = (struct findings){0};
}
