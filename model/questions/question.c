#include "model/questions/question.h"

#include "model/advice/advice.h"
#include "model/advice/bundle_pricing.h"
#include "model/causes/causes.h"
#include "model/causes/file_causes.h"
#include "model/causes/kept.h"
#include "model/code/code_table.h"
#include "model/code/common_changes.h"
#include "model/graph/package_chain.h"
#include "model/graph/savings.h"
#include "model/graph/savings_table.h"
#include "model/graph/walker.h"
#include "model/graph/why.h"
#include "model/graph/why_steps.h"
#include "model/history/series_tables.h"
#include "model/questions/inputs_table.h"
#include "model/questions/totals.h"
#include "model/table/plain_table.h"

static bool has_a_graph(const struct build *const builds[SIDES], struct error *error)
{
    return (builds[BEFORE] && builds[BEFORE]->graph) || graph_require(builds[AFTER], error);
}

static bool has_graph_or_packages(const struct build *const builds[SIDES], struct error *error)
{
    return (builds[AFTER]->traits & BUILD_BUNDLE && builds[AFTER]->inputs) ||
           has_a_graph(builds, error);
}

static bool has_causes(const struct build *const builds[SIDES], struct error *error)
{
    if (!builds[BEFORE])
        return error_set(error, "causes compare two builds; give a baseline too");
    struct file_causes files =
        builds[AFTER]->graph ? (struct file_causes){0} : file_causes_find(builds);
    file_causes_free(&files);
    return files.has_any || graph_require(builds[AFTER], error);
}

static bool has_savings(const struct build *const builds[SIDES], struct error *error)
{
    return savings_possible(builds[AFTER], error);
}

static bool has_keepers(const struct build *const builds[SIDES], struct error *error)
{
    if (builds[AFTER]->from_il)
        return error_set(error,
                         "%s is a trimmer's log, which leaves edges out; for the causes of one "
                         "build, open the published folder",
                         builds[AFTER]->graph->name);
    return builds[BEFORE] ? error_set(error, "this is about one build")
                          : has_savings(builds, error);
}

static bool has_advice(const struct build *const builds[SIDES], struct error *error)
{
    return builds[BEFORE] ? error_set(error, "advice is about one build; give no baseline")
                          : advice_possible(builds[AFTER], error);
}

static struct table *answer_tree(const struct asking *asking, struct error *error)
{
    struct tree_query query = asking->query->tree;
    query.opens_files |= asking->query->lists_contents;
    struct table *table =
        tree_new(asking->comparison, &query, asking->scope, asking->progress, error);
    if (table && asking->query->has_savings_column && !savings_add_column(table, error)) {
        table_free(table);
        return NULL;
    }
    return table;
}

static struct table *answer_causes(const struct asking *asking, struct error *error)
{
    return causes_new(asking->comparison, asking->query->own, &asking->query->tree.filter,
                      asking->scope, asking->progress, error);
}

static struct table *answer_kept(const struct asking *asking, struct error *error)
{
    return kept_new(asking->comparison, asking->query->own, &asking->query->tree.filter,
                    asking->scope, asking->progress, error);
}

static struct table *answer_advice(const struct asking *asking, struct error *error)
{
    return advice_new(asking->comparison, asking->query->own, asking->progress, error);
}

static struct table *price_table(const struct asking *asking, const struct removal *advice,
                                 struct error *error)
{
    return asking->comparison->builds[AFTER]->shipped
               ? bundle_price_table_new(asking->comparison, advice, &asking->query->tree, error)
               : pricing_table_new(asking->comparison, advice, &asking->query->tree, error);
}

static struct table *answer_price(const struct asking *asking, struct error *error)
{
    return price_table(asking, asking->subject, error);
}

static struct table *answer_named_price(const struct asking *asking, struct error *error)
{
    struct table *advice = answer_advice(asking, error);
    struct removal rows = {0};
    bool found = advice != NULL;
    for (size_t i = 0; found && i < asking->query->name_count; i++)
        found = advice_select(advice, asking->query->names[i], &rows, error);
    struct table *table = found ? price_table(asking, &rows, error) : NULL;
    removal_free(&rows);
    table_free(advice);
    return table;
}

static struct table *answer_why(const struct asking *asking, struct error *error)
{
    struct table *why = why_new(asking->comparison, &asking->subject->what, asking->without, error);
    return asking->query->has_every_step ? why : why_fold(why);
}

static struct table *answer_why_or_packages(const struct asking *asking, struct error *error)
{
    struct table *chain =
        asking->without ? NULL : package_chain_new(asking->comparison, &asking->subject->what);
    return chain || !has_a_graph(asking->comparison->builds, error) ? chain
                                                                    : answer_why(asking, error);
}

static struct table *answer_saves(const struct asking *asking, struct error *error)
{
    if (asking->subject->effects)
        return answer_price(asking, error);
    return savings_table_new(asking->comparison, asking->subject, &asking->query->tree, error);
}

void workings_free(struct workings *workings)
{
    savings_free(workings->savings);
    comparison_release(workings->comparison);
    *workings = (struct workings){0};
}

/* Gives only the totals of QUESTION_SAVES, at a cost that depends on the subject's size alone. */
static struct table *answer_saving(const struct asking *asking, struct error *error)
{
    struct workings *workings = asking->workings;
    if (workings->comparison != asking->comparison) {
        workings_free(workings);
        workings->savings = savings_new(asking->comparison, error);
        workings->comparison = comparison_retain(asking->comparison);
    }
    int64_t bytes = savings_remove(workings->savings, asking->subject, asking->progress);
    if (bytes == NO_VALUE)
        return NULL;
    struct table *table = plain_table_new(asking->comparison);
    plain_table_add(table, KIND_TOTAL, "measured", (int64_t[SIDES]){[AFTER] = bytes});
    plain_table_add(table, KIND_TOTAL, "executable",
                    (int64_t[SIDES]){[AFTER] = savings_file_estimate(workings->savings)});
    return table;
}

static struct table *answer_ranking(const struct asking *asking, struct error *error)
{
    return savings_ranking_new(asking->comparison, asking->query->own, &asking->query->tree.filter,
                               asking->progress, error);
}

/* Of a subject with many nodes, the walk starts from the one that `why` would explain. */
static struct table *answer_graph(const struct asking *asking, struct error *error)
{
    const struct comparison *comparison = asking->comparison;
    if (asking->subject->what.kind == KIND_TOTAL)
        return graph_require(comparison->builds[AFTER], error)
                   ? walker_new(comparison, AFTER, NO_NODE)
                   : NULL;
    node_id node = why_start(comparison, &asking->subject->what, error);
    return node == NO_NODE
               ? NULL
               : walker_new(comparison, why_side(comparison, &asking->subject->what), node);
}

/* A method gets its listing. A larger subject, such as an assembly, gets a summary of what changed
 * in its methods, if there is a baseline. */
static struct table *answer_code(const struct asking *asking, struct error *error)
{
    enum kind kind = asking->subject->what.kind;
    bool is_whole = asking->query->has_every_step;
    bool is_method = kind == KIND_METHOD || kind == KIND_SYMBOL || kind == KIND_NODE;
    return is_method || is_whole || !asking->comparison->builds[BEFORE] ||
                   (code_problem(asking->comparison) && kind == KIND_TYPE)
               ? code_table_new(asking->comparison, &asking->subject->what, is_whole, error)
               : common_changes_new(asking->comparison, &asking->subject->what, asking->progress,
                                    error);
}

static struct table *answer_steps(const struct asking *asking, struct error *error)
{
    (void)error;
    return series_steps_table(asking->series);
}

static struct table *answer_growth(const struct asking *asking, struct error *error)
{
    (void)error;
    return series_growth_table(asking->series);
}

enum {
    FILTERS = QUERY_SCOPE | QUERY_PATTERNS | QUERY_STATUS | QUERY_SECTION,
    ADVICE_LAYERS = LAYER_BIT(LAYER_EXECUTABLE) | LAYER_BIT(LAYER_INPUTS) | LAYER_BIT(LAYER_TWINS) |
                    WHOLE_GRAPH | LAYER_BIT(LAYER_SOURCES) | LAYER_BIT(LAYER_COPIES) |
                    LAYER_BIT(LAYER_SURVEY),
};

const struct question questions[QUESTIONS] = {
    [QUESTION_TOTALS] = {.name = "Totals", .answer = totals_answer},
    [QUESTION_INPUTS] = {.name = "Inputs",
                         .layers = LAYER_BIT(LAYER_INPUTS),
                         .answer = inputs_table_answer},
    [QUESTION_TREE] = {.name = "Tree",
                       .takes =
                           FILTERS | QUERY_GROUPING | QUERY_ALL | QUERY_SORT | QUERY_SAVINGS_COLUMN,
                       .layers = LAYER_BIT(LAYER_LOGS),
                       .answer = answer_tree,
                       .next_keys = "\t]wcAC/bSe?q",
                       .has_tab = true},
    [QUESTION_CAUSES] =
        {.name = "Causes",
         .takes = FILTERS | QUERY_SORT | QUERY_OWN,
         .layers = LAYER_BIT(LAYER_GRAPH) | LAYER_BIT(LAYER_SOURCES) | LAYER_BIT(LAYER_SURVEY),
         .check = has_causes,
         .answer = answer_causes,
         .has_own_headings = true,
         .key = 'c',
         .hint = "causes",
         .help = "Causes: the change by what brought it in, or one build by what keeps it",
         .next_keys = "wvEJey\033?",
         .builds = TWO_BUILDS,
         .has_tab = true},
    [QUESTION_KEPT] = {.name = "Causes",
                       .takes = FILTERS | QUERY_SORT | QUERY_OWN,
                       .layers = WHOLE_GRAPH | LAYER_BIT(LAYER_SOURCES),
                       .check = has_keepers,
                       .answer = answer_kept,
                       .has_own_headings = true,
                       .key = 'c',
                       .hint = "causes",
                       .next_keys = "wvAJey\033?",
                       .shows_savings = true,
                       .builds = ONE_BUILD,
                       .has_tab = true},
    [QUESTION_ADVICE] = {.name = "Advice",
                         .takes = QUERY_SORT | QUERY_OWN,
                         .layers = ADVICE_LAYERS,
                         .check = has_advice,
                         .answer = answer_advice,
                         .key = 'A',
                         .hint = "advice",
                         .help = "Advice: what could make it smaller; Enter shows what would go",
                         .next_keys = "\rmTwey\033?",
                         .follows = QUESTION_PRICE,
                         .build_traits = BUILD_MSTAT | BUILD_BUNDLE,
                         .builds = ONE_BUILD,
                         .has_tab = true,
                         .is_read_whole = true},
    [QUESTION_PRICE] = {.name = "Saves",
                        .takes = QUERY_SUBJECT | QUERY_PATTERNS | QUERY_GROUPING | QUERY_SORT,
                        .answer = answer_price,
                        .next_keys = "wJey\033?",
                        .takes_marks = true},
    [QUESTION_NAMED_PRICE] = {.name = "Saves",
                              .takes = QUERY_SUBJECT | QUERY_PATTERNS | QUERY_GROUPING |
                                       QUERY_SORT | QUERY_OWN,
                              .layers = ADVICE_LAYERS,
                              .check = has_advice,
                              .answer = answer_named_price,
                              .reads_names = true},
    [QUESTION_WHY] = {.name = "Why",
                      .takes = QUERY_SUBJECT | QUERY_WITHOUT | QUERY_SORT | QUERY_STEPS,
                      .layers = LAYER_BIT(LAYER_INPUTS) | LAYER_BIT(LAYER_INLINED) |
                                LAYER_BIT(LAYER_SOURCES),
                      .check = has_graph_or_packages,
                      .answer = answer_why_or_packages,
                      .key = 'w',
                      .hint = "why",
                      .help = "Why: what keeps this in the binary",
                      .next_keys = "avdWJey\033?",
                      .follows = QUESTION_GRAPH,
                      .is_read_whole = true,
                      .explains_rows = true},
    [QUESTION_SAVES] = {.name = "Saves",
                        .takes = QUERY_SUBJECT | QUERY_PATTERNS | QUERY_GROUPING | QUERY_SORT,
                        .layers = WHOLE_GRAPH,
                        .check = has_savings,
                        .answer = answer_saves,
                        .key = 'v',
                        .hint = "saves",
                        .help = "What would go with this row, or with the marked rows",
                        .next_keys = "wJey\033?",
                        .takes_marks = true},
    [QUESTION_RANKING] = {.name = "Savings",
                          .has_tab = true,
                          .takes = QUERY_PATTERNS | QUERY_SORT | QUERY_OWN,
                          .layers = WHOLE_GRAPH,
                          .check = has_savings,
                          .answer = answer_ranking,
                          .key = 'V',
                          .help = "The program's own methods, by what each alone keeps",
                          .next_keys = "wJey\033?",
                          .follows = QUESTION_SAVES,
                          .shows_savings = true,
                          .is_read_whole = true},
    [QUESTION_GRAPH] = {.name = "Graph",
                        .takes = QUERY_SUBJECT | QUERY_SORT,
                        .layers = WHOLE_GRAPH,
                        .check = has_a_graph,
                        .answer = answer_graph,
                        .key = 'd',
                        .hint = "graph",
                        .help = "Walk the graph: what needs this, and what it needs",
                        .next_keys = "wJ/ey\033?",
                        .follows = QUESTION_GRAPH,
                        .is_read_whole = true,
                        .explains_rows = true},
    [QUESTION_CODE] = {.name = "Code",
                       .takes = QUERY_SUBJECT | QUERY_STEPS | QUERY_SORT,
                       .layers = LAYER_BIT(LAYER_SOURCES) | LAYER_BIT(LAYER_CODE),
                       .answer = answer_code,
                       .takes_whole = true,
                       .key = 'C',
                       .hint = "code",
                       .help = "Code: a method's IL and machine code, or what changed in methods",
                       .next_keys = "aE/wJey\033?",
                       .follows = QUESTION_CODE,
                       .is_read_whole = true,
                       .explains_rows = true},
    [QUESTION_KEEPER] = {.takes = QUERY_SUBJECT,
                         .layers = LAYER_BIT(LAYER_INLINED),
                         .check = has_a_graph,
                         .answer = answer_why},
    [QUESTION_SAVING] = {.takes = QUERY_SUBJECT,
                         .layers = WHOLE_GRAPH,
                         .check = has_savings,
                         .answer = answer_saving},
    [QUESTION_STEPS] = {.name = "Builds",
                        .takes = QUERY_SCOPE | QUERY_OWN,
                        .answer = answer_steps,
                        .next_keys = "\rm\te\033?q",
                        .is_read_whole = true},
    [QUESTION_GROWTH] = {.name = "Growth",
                         .takes = QUERY_SCOPE,
                         .answer = answer_growth,
                         .next_keys = "\r\te\033?q",
                         .is_read_whole = true},
};
