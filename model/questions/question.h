/* Every question that whybig answers. Commands, the browser's views and the sections of a report
 * are all rows of this one table; ask.h puts a row to use. */
#ifndef MODEL_QUESTIONS_QUESTION_H
#define MODEL_QUESTIONS_QUESTION_H

#include "model/questions/query.h"

enum question_id {
    NO_QUESTION,
    QUESTION_TOTALS,
    QUESTION_INPUTS,
    QUESTION_TREE,
    QUESTION_CAUSES,
    QUESTION_KEPT,
    QUESTION_ADVICE,
    QUESTION_PRICE,
    QUESTION_NAMED_PRICE,
    QUESTION_WHY,
    QUESTION_SAVES,
    QUESTION_RANKING,
    QUESTION_GRAPH,
    QUESTION_CODE,
    QUESTIONS
};

/* What an answer is made from. The selections are NULL where the query has no such part. */
struct asking {
    const struct comparison *comparison;
    const struct query *query;
    const struct selection *subject, *without, *scope;
    struct progress *progress;
};

struct question {
    const char *name;
    unsigned takes;  /* query parts */
    unsigned layers; /* that it needs whatever the query */
    /* Fails if builds with those layers cannot answer it. Optional. */
    bool (*check)(const struct build *const builds[SIDES], struct error *error);
    /* NULL on failure, and with no message if cancelled. */
    struct table *(*answer)(const struct asking *asking, struct error *error);
    bool reads_names; /* the query's are nothing in the builds, so they are not looked up for it */
    bool takes_whole; /* its subject may be ".", or "Total" where nothing has that name */
    bool has_own_headings; /* top rows that are in no tree, which a scope may name */

    /* In the browser: */
    enum question_scope { ANY_BUILDS, TWO_BUILDS, ONE_BUILD } builds; /* that it is on offer for */
    unsigned build_traits; /* if set, its tab needs a build with these, and not one with a graph */
    bool has_tab;          /* it is always on offer, and takes the place of other answers */
    bool takes_marks;      /* its subject is the marked rows, if there are any */
    bool is_read_whole;    /* its rows mean little alone, so an export has them all */
    bool shows_savings;    /* its sizes are what rows keep, so the details need not work that out */
    bool explains_rows;    /* its rows are steps of a reason, so the details need give none */
    int key;
    enum question_id follows; /* what Enter asks of a row that is a node and does not open */
    const char *hint, *help;
    const char *next_keys; /* those to hint at below its answer */
};

static inline bool question_is_on_offer(const struct question *question, bool has_baseline)
{
    return question->builds != (has_baseline ? ONE_BUILD : TWO_BUILDS);
}

/* By id. */
extern const struct question questions[QUESTIONS];

#endif
