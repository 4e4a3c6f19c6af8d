/* Limits on a size or on its growth. */
#ifndef MODEL_QUESTIONS_BUDGET_H
#define MODEL_QUESTIONS_BUDGET_H

#include "model/base/error.h"
#include "model/questions/ask.h"

enum budget_form { BUDGET_CEILING, BUDGET_GROWTH, BUDGET_PERCENT };

struct budget {
    const char *text; /* as the user wrote it */
    const char *name; /* NULL for the total */
    enum budget_form form;
    bool is_spelled_right; /* its name is meant as it stands, though another is like it */
    double amount;         /* bytes, or percent */
};

/* Reads [NAME=]LIMIT, or NAME==LIMIT. The strings go into `arena`. */
bool budget_parse(struct bytes text, struct arena *arena, struct budget *budget,
                  struct error *error);

static inline bool budget_is_ban(const struct budget *budget)
{
    return budget->name && budget->form == BUDGET_CEILING && budget->amount == 0;
}

struct verdict {
    const char *measure; /* what the total was taken from; NULL for a NAME */
    bool is_absent;      /* the newer build has nothing of that NAME */
    bool is_over;        /* a ban is, if the build has any of its NAME, even only inlined */
    bool is_unpacked;    /* some of it is inside a compressed file, and counts as it unpacks */
    int64_t sizes[SIDES];
    int64_t actual, allowed; /* a size or a growth, as the budget's form has it */
};

/* The measure of a budget on these builds: the user's choice, or else bytes to download for a
 * package or a site. Nothing else has a say in it. The baseline may be NULL. */
enum measure budget_measure(const struct budget *budget, const struct build *const builds[SIDES],
                            enum measure chosen);

/* The question that a budget limits the answer to: the one that `list --select NAME` asks. */
struct ask budget_ask(const struct budget *budget, const struct query *query, enum measure measure);

/* The comparison must be in the measure of the ask, which must be resolved. Fails if the answer
 * may not be what the user means. */
bool budget_check(const struct budget *budget, struct ask *ask, const struct comparison *comparison,
                  enum measure chosen, struct verdict *verdict, struct error *error);

typedef VECTOR(struct budget) budget_list;

#endif
