/* Every question that whybig answers. Commands, the browser's views, the details pane, report
 * sections and histories all ask rows of this one table; ask.h puts a row to use. */
#ifndef MODEL_QUESTIONS_QUESTION_H
#define MODEL_QUESTIONS_QUESTION_H

#include "model/history/series.h"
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
    QUESTION_KEEPER,
    QUESTION_SAVING,
    QUESTION_STEPS,
    QUESTION_GROWTH,
    QUESTIONS
};

/* The rows of an answer to QUESTION_SAVING. */
enum { SAVING_AS_MEASURED = 1, SAVING_IN_EXECUTABLE };

/* What an answer leaves behind so that the next is quicker. It changes no figure. A zeroed one is
 * empty. */
struct workings {
    struct savings *savings;
    const struct comparison *comparison; /* that the savings were made for */
};

void workings_free(struct workings *workings);

/* What an answer is made from. The selections are NULL where the query has no such part. */
struct asking {
    const struct comparison *comparison;
    const struct series *series; /* in place of the comparison, for a question about a history */
    const struct query *query;
    const struct removal *subject; /* a question that takes nothing out reads only `what` */
    const struct selection *without, *scope;
    struct workings *workings; /* QUESTION_SAVING needs them; others leave them alone */
    struct progress *progress;
};

struct question {
    const char *name;
    unsigned takes;  /* the set of query parts that affect its answer */
    unsigned layers; /* the set of layers that it needs, whatever the query */
    /* Fails if builds with those layers cannot answer it. Optional. */
    bool (*check)(const struct build *const builds[SIDES], struct error *error);
    /* NULL on failure, and with no message if cancelled. */
    struct table *(*answer)(const struct asking *asking, struct error *error);
    bool reads_names;      /* it interprets the query's names itself, as in `advise StackTrace` */
    bool takes_whole;      /* its subject may be ".", or "Total" where nothing has that name */
    bool has_own_headings; /* its top rows, such as causes, are in no tree; a scope may name one */

    /* In the browser: */
    bool has_tab;       /* it is always on offer, and takes the place of other answers */
    bool takes_marks;   /* its subject is the marked rows, if there are any */
    bool is_read_whole; /* its rows mean little alone, so an export has them all */
    bool shows_savings; /* its sizes are what rows keep, so the details need not work that out */
    bool explains_rows; /* its rows are steps of a reason, so the details need give none */
    enum question_scope { ANY_BUILDS, TWO_BUILDS, ONE_BUILD } builds; /* when it is on offer */
    unsigned build_traits; /* if set, its tab needs a build with these, and not one with a graph */
    int key;
    enum question_id follows; /* what Enter asks of a row that is a node and does not open */
    const char *hint, *help;
    const char *next_keys; /* the keys to hint at below its answer */
};

static inline bool question_is_on_offer(const struct question *question, bool has_baseline)
{
    return question->builds != (has_baseline ? ONE_BUILD : TWO_BUILDS);
}

/* By id. */
extern const struct question questions[QUESTIONS];

#endif
