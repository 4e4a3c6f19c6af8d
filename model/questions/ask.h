/* One question, put with one query. This is the only place that decides which layers are read.
 *
 * First resolve it against the builds, making the layers that it finds missing, until it is ready.
 * Then compare the builds, and answer it. Layers that it did not ask for change nothing. */
#ifndef MODEL_QUESTIONS_ASK_H
#define MODEL_QUESTIONS_ASK_H

#include "model/questions/question.h"

struct ask {
    const struct question *question;
    struct query query;
    struct tree_query headings; /* the tree whose headings its names may mean */
    /* A caller that points at rows, and gives no names, fills these. */
    struct removal subject;
    struct selection without;
    const struct series *series; /* for a question about a history, which needs no resolving */
    const char *purpose;         /* if set, it heads the message of a failure to resolve it */
    bool is_optional; /* if the question's check fails, it is ready all the same, with a refusal */

    /* For a budget: */
    enum measure measure; /* if set, in place of the session's */
    bool is_of_new_build; /* the baseline has no say in the accounting, as for a ceiling */
    bool is_ban;          /* every layer is searched until the newer build shows the scope */
    bool may_be_absent;   /* a scope that names nothing is empty, and no failure */

    /* Set by resolving it: */
    VECTOR(struct selection) named; /* for each of the query's names */
    struct selection scope;
    bool scope_is_row; /* nothing in the builds has the scope's name, but a row of the answer may */
    bool is_refused;
};

/* It keeps the parts of `query` that the question takes. */
struct ask ask_new(enum question_id question, const struct query *query);
void ask_free(struct ask *ask);

enum readiness { ASK_READY, ASK_NEEDS_LAYERS, ASK_FAILED };

/* Finds what its names mean, or adds to `missing` what must be read first. The baseline may be
 * NULL. The ask stays resolved for any builds that extend these. */
enum readiness ask_resolve(struct ask *ask, const struct build *const builds[SIDES],
                           enum measure measure, struct layer_request *missing,
                           struct error *error);

/* Adds the items of a scope that is a heading. ask_answer does so itself. */
bool ask_fill_scope(struct ask *ask, const struct comparison *comparison, struct progress *progress,
                    struct error *error);

struct answer {
    struct table *table; /* NULL on failure, and with no message if cancelled */
    row_id root;         /* the row that was asked for */
};

struct answer ask_answer(struct ask *ask, const struct comparison *comparison,
                         struct progress *progress, struct error *error);

/* Answers from the layers that have been read, for a caller that cannot wait. NULL if the question
 * needs more, has no answer or was cancelled. With no `query`, it uses an empty one. */
struct table *ask_if_ready(enum question_id id, struct asking asking);

/* Fails, with the reason, if an mstat's executable layer has found none to use. */
bool ask_has_executables(const struct build *const builds[SIDES], struct error *error);

/* Adds to `missing` those of the layers, and of the ones they rest on, that either build lacks. */
void ask_for_layers(const struct build *const builds[SIDES], unsigned layers,
                    struct layer_request *missing);

/* Adds to `missing` the selection's files that have not been read. */
void ask_for_files(const struct build *const builds[SIDES], const struct selection *selection,
                   struct layer_request *missing);

#endif
